/** Bad input or a bad state of the machine. Its message is all that the person sees. */
export class Failure extends Error {}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && "code" in error && codes.includes(String(error.code));
}
