import { secretValues } from "./environment.ts";
import { toJson } from "./results.ts";

export function maskSecrets(text: string, secrets: string[] = secretValues()): string {
  // Longest first, so that a secret which contains another is masked whole.
  return secrets
    .flatMap((secret) => [secret, encodeURIComponent(secret), JSON.stringify(secret).slice(1, -1)])
    .sort((a, b) => b.length - a.length)
    .reduce((masked, secret) => masked.replaceAll(secret, "[secret]"), text);
}

/** Something thrown or logged, as text that is safe to show to a model or to write to a log. */
export function describeError(thrown: unknown): string {
  return maskSecrets(describe(thrown));
}

function describe(thrown: unknown): string {
  if (typeof thrown === "string") return thrown;
  if (!(thrown instanceof Error)) return toJson(thrown ?? null);
  const message = thrown.message || thrown.name;
  // Without its cause, all that fetch says of any failure is "fetch failed".
  const cause = thrown.cause instanceof Error ? thrown.cause.message : "";
  return message.includes(cause) ? message : `${message}: ${cause}`;
}
