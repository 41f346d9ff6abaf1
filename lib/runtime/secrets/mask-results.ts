// Masks the secrets in what own code returns, and leaves every other part of it as it is.
import type { Context } from "../core/context.ts";
import { toText } from "../core/handler.ts";
import { holdsKey, isWordLike, secretMask } from "./mask.ts";
import { secretValues, userNames } from "./secrets.ts";

/** A result has no place for a note, so the mark says itself what happened. */
const MARK = "[secret, masked by the server]";
const WITHHELD = "The work was done, but its result is withheld: a file in it holds a secret.";

/** Remove it from a handler that is meant to return a secret. */
export function masked<Args extends unknown[], Reply>(handler: (...args: Args) => Promise<Reply>) {
  return async (...args: Args): Promise<Reply> => {
    const reply = await handler(...args);
    return maskedResult(reply, userNames.get((args.at(-1) as Context).settings));
  };
}

export function maskedResult<Reply>(reply: Reply, userName?: string): Reply {
  // Ordinary data can hold a word such as "admin" by chance, but not a key.
  const secrets = secretValues().filter((secret) => !isWordLike(secret) && secret !== userName);
  // An error is masked for all secrets, as one that is thrown is.
  if (secrets.length === 0 || (reply as { isError?: unknown } | undefined)?.isError) return reply;
  const mask = secretMask(secrets, MARK);
  const seen = new Map<object, unknown>();

  function visit(value: unknown, isFile = false): unknown {
    if (value instanceof Uint8Array || (isFile && typeof value === "string")) {
      if (holdsKey(value, secrets)) throw new Error(WITHHELD);
      return value;
    }
    if (typeof value === "string") return mask(value);
    if (typeof value !== "object" || value === null) return value;
    if (!seen.has(value)) seen.set(value, value).set(value, visitObject(value));
    return seen.get(value);
  }

  function visitObject(value: object): unknown {
    if (Array.isArray(value)) return value.map((item) => visit(item));
    if (Object.getPrototypeOf(value) !== Object.prototype) {
      // Such as a Date, a URL or a Map, which is sent as its JSON.
      const text = toText([value], () => "");
      return mask(text) === text ? value : visit((JSON.parse(text) as unknown[])[0]);
    }
    const isFile = (key: PropertyKey): boolean =>
      key === "blob" || (key === "data" && "mimeType" in value);
    const keys = Reflect.ownKeys({ ...value });
    return Object.fromEntries(
      keys.map((key) => [visit(key), visit(Reflect.get(value, key), isFile(key))]),
    );
  }
  return visit(reply) as Reply;
}
