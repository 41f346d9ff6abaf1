// Masks the secrets in what own code returns, and leaves every other part of it as it is.
import type { Context } from "../core/context.ts";
import { readEnv } from "../core/environment.ts";
import { toText } from "../core/handler.ts";
import { settingDefinitions } from "../project/src/settings.stand-in.ts";
import { holdsKey, isWordLike, secretMask } from "./mask.ts";
import { secretValues, userNames } from "./secrets.ts";

/** A result has no place for a note, so the mark says what happened. A link with it is still valid. */
const MARK = "SECRET_MASKED_BY_THE_SERVER";
const WITHHELD = "The work was done, but its result is withheld: a file in it holds a secret.";
const ADVICE =
  "A secret was kept out of a result. A handler that is meant to return one needs: export const returnsSecrets = true;";

/** A host, an e-mail address, or a web address with no login, query or long segment. */
const ADDRESS = /^(https?:\/\/|[\w.+-]+@)?([a-z\d-]+\.)+([a-z]+|\d+)(:\d+)?(\/[\w.-]{0,15})*$/;
/** Such a setting only names a key, and stands in every signed link or link to sign in. */
const PUBLIC_HALF = /(KEY|CLIENT)_ID$/;

/** Loads a handler's module on its first call, as `lazy` does, and masks what it returns. */
export function lazyMasked<Args extends unknown[], Reply>(
  load: () => Promise<{ default: (...args: Args) => Reply; returnsSecrets?: boolean }>,
) {
  return async (...args: Args): Promise<Awaited<Reply>> => {
    const { default: handler, returnsSecrets } = await load();
    const reply = await handler(...args);
    const userName = userNames.get((args.at(-1) as Context).settings);
    return returnsSecrets ? reply : maskedResult(reply, userName);
  };
}

/** Right data can hold a word, a number, an address or an id that is also a secret, but not a key. */
function keysInUse(userName: string | undefined): string[] {
  const idSettings = Object.keys(settingDefinitions).filter((name) => PUBLIC_HALF.test(name));
  const ids = [userName, ...idSettings.map((name) => readEnv(name))];
  const isName = (secret: string): boolean =>
    isWordLike(secret) || /^\+?\d{1,15}$/.test(secret) || ADDRESS.test(secret);
  return secretValues().filter((secret) => !isName(secret) && !ids.includes(secret));
}

export function maskedResult<Reply>(reply: Reply, userName?: string): Reply {
  const secrets = keysInUse(userName);
  // An error is masked for all secrets, as one that is thrown is.
  if (secrets.length === 0 || (reply as { isError?: unknown } | undefined)?.isError) return reply;
  const mask = secretMask(secrets, MARK);
  const seen = new Map<object, unknown>();
  let isMasked = false;

  function visit(value: unknown, isFile = false): unknown {
    if (value instanceof Uint8Array || (isFile && typeof value === "string")) {
      if (!holdsKey(value, secrets)) return value;
      console.error(ADVICE);
      throw new Error(WITHHELD);
    }
    if (typeof value === "string") {
      const text = mask(value);
      isMasked ||= text !== value;
      return text;
    }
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
  const result = visit(reply) as Reply;
  if (isMasked) console.error(ADVICE);
  return result;
}
