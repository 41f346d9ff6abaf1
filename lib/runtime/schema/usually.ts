import * as z from "zod";

/**
 * Lists what an API is said to return, and passes whatever it does return. Clients discard a result
 * that misses the listed schema, as a reply would once the API adds a value to an enum.
 */
export function usually(expected: z.ZodType): z.ZodType {
  return z.union([z.unknown(), expected]);
}
