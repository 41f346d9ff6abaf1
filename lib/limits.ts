export const limits = {
  fileBytes: 64 * 1024 * 1024,
  operations: 20_000,
  registrations: 5_000,
  /** Levels of schema or of JSON value. */
  nesting: 100,
  /** A saved example, as JSON. */
  exampleBytes: 200_000,
} as const;
