import { getSystemErrorMap } from "node:util";

/** Bad input or a bad state of the machine. Its message is all that the person sees. */
export class Failure extends Error {}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && "code" in error && codes.includes(String(error.code));
}

/** A project's text on one line, unable to send commands to the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (character) =>
    character === "\n" ? "\\n" : `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`,
  );
}

/** The system's own words for a failed call, without its code and name. */
export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { errno = 0 } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? error.message;
}

export function describeError(error: unknown): string {
  const path = error instanceof Error && (error as NodeJS.ErrnoException).path;
  return printable(path ? `${path}: ${causeOf(error)}.` : causeOf(error));
}
