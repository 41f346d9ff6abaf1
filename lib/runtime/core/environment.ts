/** Hosts cut or refuse longer results, and these would crowd out the rest of the conversation. */
export const DEFAULT_MAX_RESULT_CHARS = 40_000;
export const ASK_FOR_LESS = "Ask for less: use a narrower filter, a smaller page or fewer fields.";

/** Whether this process serves others than whoever started it, and may call APIs with node:http. */
export const serving = { isShared: false, mayBypassFetch: false };

/** A host passes an unset variable on as empty text or as "${NAME}", so both count as missing. */
export function readEnv(name: string): string | undefined {
  const value = process.env[name];
  return value === undefined || /^\s*(\$\{[^}]*\})?\s*$/.test(value) ? undefined : value;
}

/** A limit that the environment can change. */
export function readPositive(name: string, fallback: number): number {
  const configured = Number(readEnv(name));
  return configured > 0 ? configured : fallback;
}

export const maxResultChars = (): number =>
  readPositive("MAX_RESULT_CHARS", DEFAULT_MAX_RESULT_CHARS);
