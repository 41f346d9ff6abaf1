export type TreeRow = { path: string; name: string; depth: number; open?: boolean };

type Folder = { folders: Map<string, Folder>; files: string[] };

/** The visible rows for a list of file paths, folders first. Only a folder's row has `open`. */
export function treeRows(paths: readonly string[], isOpen: (folder: string) => boolean): TreeRow[] {
  const root: Folder = { folders: new Map(), files: [] };
  for (const path of paths) {
    const names = path.split("/");
    const file = names.pop() ?? "";
    let folder = root;
    for (const name of names) {
      const child = folder.folders.get(name) ?? { folders: new Map(), files: [] };
      folder.folders.set(name, child);
      folder = child;
    }
    folder.files.push(file);
  }

  const rowsOf = ({ folders, files }: Folder, prefix: string, depth: number): TreeRow[] => [
    ...[...folders].flatMap(([name, child]) => {
      const path = `${prefix}${name}/`;
      const open = isOpen(path);
      return [{ path, name, depth, open }, ...(open ? rowsOf(child, path, depth + 1) : [])];
    }),
    ...files.map((name) => ({ path: prefix + name, name, depth })),
  ];
  return rowsOf(root, "", 0);
}
