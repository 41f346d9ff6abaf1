import { secretMask } from "./mask.ts";

/** Each gives secrets that are in use at this moment. */
export const secretSources = new Set<() => string[]>();

/** By a call's settings, the user name that it logged in to an API with. That API's data repeats it. */
export const userNames = new WeakMap<object, string>();

export function maskSecrets(text: string): string {
  return secretMask(secretValues())(text);
}

export function secretValues(): string[] {
  return [...secretSources].flatMap((source) => source()).flatMap(withUrlKeys);
}

/** An API's error repeats the path or query of a secret address, and seldom the whole of it. */
function withUrlKeys(secret: string): string[] {
  const [, rest = ""] = /^https?:\/\/[^/?]*(.*)/.exec(secret) ?? [];
  return [secret, ...rest.split(/[/?&=]/).filter((part) => part.length >= 16 && /\d/.test(part))];
}
