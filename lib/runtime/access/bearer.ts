import { logCall } from "../core/diagnostics.ts";
import { readEnv } from "../core/environment.ts";
import { refuse } from "../http/guards.ts";

type Parameters = Record<string, string | undefined>;

/** The caller is told the reason. The detail is for the log alone. */
export type Refusal = { reason: string; detail?: string };

export function bearerToken({ headers }: Request): string | undefined {
  return /^Bearer +(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1];
}

/** The value of a WWW-Authenticate header. */
export function challenge(parameters: Parameters): string {
  const pairs = Object.entries(parameters).flatMap(([name, value]) =>
    value ? `${name}="${value.replace(/["\\]|[^ -~]/g, "")}"` : [],
  );
  return `Bearer ${pairs.join(", ")}`;
}

/** RFC 6750 gives an error code only to a request that had a token. */
export function unauthorized(refusal: Refusal | undefined, parameters: Parameters): Response {
  if (refusal) logCall("sign-in", undefined, { outcome: "refused", ...refusal });
  const whyInvalid = refusal?.reason;
  const error = whyInvalid && "invalid_token";
  const message = whyInvalid ?? "Sign in: send a token as Authorization: Bearer <token>.";
  return refuse(401, message, {
    "www-authenticate": challenge({ error, error_description: whyInvalid, ...parameters }),
  });
}

export function requiredSetting(name: string): string {
  const value = readEnv(name)?.trim();
  if (value) return value;
  throw new Error(
    `Sign-in needs the setting ${name}, so the server does not start. See .env.example.`,
  );
}

export const splitScopes = (text: string): string[] => text.split(/\s+/).filter(Boolean);
