// Apart from the rest, so that the page can walk a folder without loading it.

const PRIVATE = /^(\.git|node_modules|__MACOSX|\.dev\.vars|\.env(\.(?!example$).*)?)$/i;

/** The first name in a path that the page must not read: history, dependencies or secrets. */
export const privatePart = (path: string): string | undefined =>
  path.split("/").find((name) => PRIVATE.test(name));
