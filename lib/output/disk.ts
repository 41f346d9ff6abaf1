/**
 * What a project's folder holds, by path: a file's text, undefined for nothing, or null for
 * something that is there but is not text (a link, a folder, a binary file). A Map will do.
 */
export type Disk = { get(path: string): string | null | undefined };

const PRIVATE = /^(\.git|node_modules|\.env)$/i;

/** Whether a path that a file names may be touched: inside the folder, and nothing private. */
export function isProjectPath(path: string): boolean {
  // Windows reads "\" and ":" as structure, and drops a name's last dots and spaces.
  return path
    .split("/")
    .every((name) => !/^$|[\\:\p{Cc}]|[. ]$/u.test(name) && !PRIVATE.test(name));
}

/** The first name beside a file that is acceptable: a.ts.new, then a.ts.2.new, and so on. */
export function nameBeside(
  path: string,
  ending: "new" | "old",
  accept: (name: string) => boolean,
): string {
  let name = `${path}.${ending}`;
  for (let number = 2; !accept(name); number++) name = `${path}.${number}.${ending}`;
  return name;
}
