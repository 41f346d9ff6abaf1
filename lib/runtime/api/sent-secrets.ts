// Which secrets a request carries, and what is left of it for another origin.
import { isWordLike, secretMask } from "../secrets/mask.ts";
import { secretValues } from "../secrets/secrets.ts";
import { valuesRead } from "../core/settings.ts";
import { withoutPairs } from "./credentials.ts";
import { HeaderList } from "./send/header-list.ts";
import type { Outgoing } from "./request/request.ts";

const HARMLESS_HEADER = /^(accept|content-type|range|user-agent)$/;

/**
 * The secret settings in a request that has no credentials yet. One that looks like a word counts only
 * if this call has read it: otherwise it is an argument that happens to be the same.
 */
export async function secretsIn(request: Outgoing, settings: object): Promise<string[]> {
  const read = valuesRead.get(settings);
  const candidates = secretValues().filter((secret) => !isWordLike(secret) || read?.has(secret));
  if (candidates.length === 0) return [];
  const text = [request.url.href, ...request.headers.values(), await bodyOf(request)].join("\n");
  return candidates.filter((secret) => secretMask([secret])(text) !== text);
}

/** Any header may hold a secret, and a redirect's address may repeat one. */
export async function withoutSecrets(request: Outgoing, secrets: string[]): Promise<Outgoing> {
  const mask = secretMask(secrets);
  const hasSecret = (text: string): boolean => mask(text) !== text;
  const url = withoutPairs(request.url, hasSecret);
  if (hasSecret(url.host + url.pathname) || hasSecret(await bodyOf(request))) {
    throw new Error(
      `The API redirected to another origin, ${url.origin}, which was not followed because the ` +
        "address or the body holds a credential. If the API has moved, correct the base URL.",
    );
  }
  const harmless = [...request.headers].filter(([name]) => HARMLESS_HEADER.test(name));
  return { ...request, url, headers: new HeaderList(harmless) };
}

async function bodyOf({ body = "" }: Outgoing): Promise<string> {
  return typeof body === "string" ? body : new Blob([body]).text();
}
