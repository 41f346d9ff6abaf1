// What an operation does, as far as its method and its words tell.
import { READING_METHODS } from "../runtime/api/request/request.ts";
import type { Tool } from "./types.ts";

/** The texts that say what an operation does. Any can be left out. */
export type Wording = { name?: string; summary?: string; path?: string };

type Effect = "reads" | "adds" | "sends" | "deletes" | "changes";

const VERBS: Record<Effect, string> = {
  reads:
    "get list find search query fetch read retrieve return show view describe check count preview",
  adds: "create add insert append",
  sends: "send submit make",
  deletes: "delete remove destroy purge erase wipe expunge prune truncate",
  changes:
    "update upsert set replace overwrite edit modify change save merge move rename reset restore " +
    "cancel void revoke close stop terminate archive disable undo uninstall",
};
/** In a name that ends in a verb, as "list_delete" does, these are what it acts on. */
const ALSO_NOUN = /^(list|search|query|return|show|view|check|change|set|archive)$/;
/** Unlike "change" in "Change log", these start no name of something to read. */
const ONLY_VERB = /^(create|send|revoke|cancel|uninstall)(?=s?\s)/i;

const effectOfVerb = new Map(
  Object.entries(VERBS).flatMap(([effect, verbs]) =>
    verbs.split(" ").flatMap((verb) => [verb, `${verb}s`].map((word) => [word, effect as Effect])),
  ),
);

const wordsOf = (text: string): string[] =>
  (text.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []).map((word) => word.toLowerCase());

/** Those of a text's main verb and of one that follows "or" or "and". The other words are its object. */
function effectsIn(text = ""): Effect[] {
  const words = wordsOf(text);
  const isSentence = /\s/.test(text);
  // "lists_create" and "views.delete" start with a plural, where a sentence starts with a verb.
  const isVerb = (word = "", at = -1): boolean =>
    effectOfVerb.has(word) && (!word.endsWith("s") || (at === 0 && isSentence));
  const first = words.findIndex(isVerb);
  const endsInVerb = !isSentence && ALSO_NOUN.test(words[first] ?? "") && isVerb(words.at(-1));
  const main = endsInVerb ? words.length - 1 : first;
  return words.flatMap((word, at) =>
    at === main || /^(or|and)$/.test(words[at - 1] ?? "") ? (effectOfVerb.get(word) ?? []) : [],
  );
}

/** The last word of /chat.delete, /jobs:purge, /destroy/{id}.json or /?Action=DeleteQueue. */
function actionOf(path: string): string {
  const [, named] = /[?#&](?:action|x-amz-target)=([\w.]+)/i.exec(path) ?? [];
  const route = named ?? path.replace(/[?#].*/s, "").replace(/\.(json|xml|php)$/, "");
  return route.split(/[/:.](?![^{]*\})/).findLast((part) => part && !part.includes("{")) ?? "";
}

function effectsOf(method: string, { name, summary = "", path = "" }: Wording): Set<Effect> {
  // A read's summary often has no verb of its own, as in "Status of a delete job".
  const others = READING_METHODS.includes(method)
    ? [summary.replace(/\s.*/s, " ")]
    : [summary, actionOf(path)];
  return new Set([name, ...others].flatMap((text) => effectsIn(text)));
}

function isDeletion(method: string, effects: Set<Effect>): boolean {
  if (!READING_METHODS.includes(method)) return method === "DELETE" || effects.has("deletes");
  return effects.has("deletes") && !effects.has("reads");
}

export function deletes(method: string, wording: Wording): boolean {
  return isDeletion(method, effectsOf(method, wording));
}

/** Whether its words say that it only reads, whatever its method. */
export function looksUp(method: string, wording: Wording): boolean {
  return [...effectsOf(method, wording)].join() === "reads";
}

/** A write is destructive unless it plainly adds something. */
export function annotationsFor(method: string, wording: Wording = {}): Tool["annotations"] {
  const { name = "", summary = "", path = "" } = wording;
  const effects = effectsOf(method, wording);
  const [verb = ""] = ONLY_VERB.exec(summary) ?? [];
  const saysItWrites = wordsOf(name).includes(verb.toLowerCase()) && !effects.has("reads");
  const readOnly =
    READING_METHODS.includes(method) && !saysItWrites && !isDeletion(method, effects);
  // A PUT to a place that the caller names replaces whatever is there.
  const mayAdd = method === "POST" || (method === "PUT" && !/\}\/?$/.test(path));
  const onlyAdds =
    mayAdd && effects.has("adds") && !effects.has("deletes") && !effects.has("changes");
  const makesAnother = effects.has("adds") || (mayAdd && effects.has("sends"));
  return {
    readOnly,
    destructive: !readOnly && !onlyAdds,
    idempotent: readOnly || method === "DELETE" || (method === "PUT" && !makesAnother),
    openWorld: true,
  };
}
