import { readPositive } from "../core/environment.ts";
import { refuse } from "../http/guards.ts";

type Held = { owner?: string; lastUsed: number; close(): void };

/**
 * Makes room for a caller's new session, or gives the refusal. On a full server, whoever has many
 * more sessions loses the one that they used longest ago, and its client starts another.
 */
export function makeRoom(open: ReadonlyMap<string, Held>, newcomer?: string): Response | undefined {
  if (open.size < readPositive("MAX_SESSIONS", 1000)) return undefined;
  const counts = new Map<string | undefined, number>();
  for (const { owner } of open.values()) counts.set(owner, (counts.get(owner) ?? 0) + 1);
  const countOf = (owner?: string): number => counts.get(owner) ?? 0;
  const spare = [...open.values()].reduce((chosen, next) =>
    (countOf(next.owner) - countOf(chosen.owner) || chosen.lastUsed - next.lastUsed) > 0
      ? next
      : chosen,
  );
  if (countOf(spare.owner) > countOf(newcomer) + 1) {
    spare.close();
    return undefined;
  }
  const message =
    "The server has as many sessions as MAX_SESSIONS allows. End one, or try again in a minute.";
  return refuse(503, message, { "retry-after": "60" });
}
