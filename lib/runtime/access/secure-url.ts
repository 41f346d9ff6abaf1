/** Tokens, and the keys that vouch for them, may travel in the clear only within one machine. */
export function secureUrl(text: string, name: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol === "https:") return url;
  if (url?.protocol === "http:" && /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname))
    return url;
  throw new Error(`${name} must be a URL that starts with https://, or with http:// on loopback.`);
}
