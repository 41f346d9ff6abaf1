import { PROVIDER_KEY } from "../../project/provider-keys.ts";
import { wordsOf } from "../api/names.ts";

const SECRET_NAME =
  /(^|_)(token|secret|pass|password|passwd|passphrase|passcode|pwd|auth|authorization|authentication|credentials?|signature|sig|hmac|jwt|bearer|session|sessionid|cookie|csrf|xsrf|otp|appid|app_id)(_(id|key|value|code))?$|(api|access|secret|private|subscription|app|application|client|consumer|license|master|account|auth|user|functions)_?key$|(token|secret|password)$|^key$/;
const HARMLESS_NAME =
  /(^|_)(page|next|prev|previous|continuation|pagination|cursor|sync|idempotency)_?(token|key)$/;

const KNOWN_KEY = new RegExp(`${PROVIDER_KEY.source}|^(?:Bearer|Basic) \\S+$`);
const EVERY_KNOWN_KEY = new RegExp(KNOWN_KEY, "g");

export function isSecretName(name: string): boolean {
  const words = wordsOf(name).join("_");
  return SECRET_NAME.test(words) && !HARMLESS_NAME.test(words);
}

/** In a URL, a variable such as {appId} or {key} names a thing, and opens nothing. */
export const isSecretVariable = (name: string): boolean =>
  isSecretName(name) && !/^\W*key\W*$|id\W*$/i.test(name);

export const isKnownKey = (value: string): boolean => KNOWN_KEY.test(value);

/** Long runs of letters and digits: an id at best, so they are never kept as an example. */
export const looksRandom = (value: string): boolean =>
  /[\da-f]{8}(-[\da-f]{4}){3}/i.test(value) ||
  (value.match(/[A-Za-z\d+]{16,}/g) ?? []).some((run) => /\d/.test(run) && /[a-z]/i.test(run));

/** Webhook URLs end in their secret, and give it no name. */
export function isKeySegment(segment: string, secrets: Secrets): boolean {
  const isMixed = [/^[\w-]{24,}$/, /[a-z]/, /[A-Z]/, /\d/].every((trait) => trait.test(segment));
  return isMixed || isKnownKey(segment) || secrets.findIn(segment);
}

// A password in a URL, and a named value in JSON, GraphQL or a query string.
const URL_PASSWORD = /:\/\/[^/\s:@]*:([^/\s@]+)@/g;
const NAMED_VALUE = /(?<![\w-])([\w-]+)(?:"?\s*[:=]\s*"([^"]+)"|=([^\s"&;,?=]+))/g;

const SHORTEST = 6;

/** The secrets met so far, so that a copy of one in a name or description can be removed too. */
export class Secrets {
  private readonly values = new Set<string>();
  /** The lengths of the secrets by how they start, so that a search does not try every one. */
  private readonly lengths = new Map<string, Set<number>>();

  add(value: string): void {
    // Short and plain words, such as "password" or a cookie's "dark", occur in innocent text too.
    const isDistinctive = value.length >= SHORTEST && !/^[A-Za-z][a-z]{0,11}$|\{\{/.test(value);
    const parts = value.split(/[\s:;=]+/).filter(looksRandom);
    for (const secret of isDistinctive ? [value, ...parts] : parts) {
      const start = secret.slice(0, SHORTEST);
      this.values.add(secret);
      this.lengths.set(start, (this.lengths.get(start) ?? new Set<number>()).add(secret.length));
    }
  }

  /** Whether a secret is part of a longer text. It learns those that the text itself marks as one. */
  findIn(text: string): boolean {
    const named = [...text.matchAll(NAMED_VALUE)]
      .filter(([, name = ""]) => name !== "key" && isSecretName(name))
      .map(([, , quoted, bare]) => quoted ?? bare ?? "");
    const found = [...named, ...Array.from(text.matchAll(URL_PASSWORD), ([, value = ""]) => value)];
    for (const value of found) this.add(value);
    return found.length > 0 || this.areIn(text);
  }

  areIn(text: string): boolean {
    return this.removeFrom(text) !== text;
  }

  removeFrom(text: string, blank = "…"): string {
    let clean = "";
    for (let at = 0; at < text.length;) {
      const found = [...(this.lengths.get(text.slice(at, at + SHORTEST)) ?? [])].filter((length) =>
        this.values.has(text.slice(at, at + length)),
      );
      clean += found.length > 0 ? blank : text.charAt(at);
      at += Math.max(1, ...found);
    }
    return clean.replace(EVERY_KNOWN_KEY, blank);
  }
}
