import { isAddress, isSkippedFolder } from "@/lib/import/sources/kinds.ts";
import type { SourceFile } from "@/lib/import/sources/sources.ts";
import { closeImport, readSource } from "@/lib/store/transfer/importing.ts";
import { fragmentIn, openFragment } from "@/lib/store/transfer/links.ts";

const labelOf = (names: string[]): string =>
  new Set(names).size === 1 ? (names[0] ?? "") : `${names.length} files`;

export const filesOf = (picked: FileList): SourceFile[] =>
  [...picked].map((blob) => ({ path: blob.webkitRelativePath || blob.name, blob }));

export function readPicked(picked: FileList): void {
  const files = filesOf(picked);
  if (files.length === 0) return;
  readSource({ files }, labelOf(files.map(({ path }) => path.split("/")[0] ?? path)));
}

/** A share link is an address too, but holds its project itself. */
export const isFetched = (text: string): boolean => isAddress(text) && !fragmentIn(text);

export const fetchFrom = (address: string): void =>
  readSource({ address: address.trim() }, "the address");

export function readText(text: string): void {
  const fragment = fragmentIn(text);
  if (!fragment) return readSource({ text }, "the pasted text");
  closeImport();
  void openFragment(fragment);
}

export async function walk(entry: FileSystemEntry, skips = isSkippedFolder): Promise<SourceFile[]> {
  if (entry.isFile) {
    const blob = await new Promise<File>((...settle) =>
      (entry as FileSystemFileEntry).file(...settle),
    );
    return [{ path: entry.fullPath.slice(1), blob }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: SourceFile[][] = [];
  // A reader gives a batch at a time, and then an empty one.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) =>
      reader.readEntries(...settle),
    );
    if (batch.length === 0) return found.flat();
    found.push(
      ...(await Promise.all(
        batch
          .filter(({ name, isFile }) => isFile || !skips(name))
          .map((child) => walk(child, skips)),
      )),
    );
  }
}

/** Call it during the event: the browser empties `data` afterwards. */
export function readDropped(data: DataTransfer): void {
  const entries = [...data.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return readPicked(data.files);
  const source = Promise.all(entries.map((entry) => walk(entry))).then((found) => ({
    files: found.flat(),
  }));
  readSource(source, labelOf(entries.map(({ name }) => name)));
}
