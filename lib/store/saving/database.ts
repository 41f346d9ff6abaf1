// The projects in IndexedDB. Each is a small entry, which lists read, and its text.
import {
  createStore,
  delMany,
  get,
  getMany,
  promisifyRequest,
  update,
  type UseStore,
} from "idb-keyval";
import { PREFIX } from "../storage-keys.ts";
import type { Unfinished } from "./unfinished.ts";

/** A writer is one tab's hold on one project, and counts its edits. */
export type Revision = { writer: string; edits: number };

export type Entry = {
  id: string;
  name: string;
  /** What it holds, in words. */
  contents: string;
  /** Missing in the saves of early releases. */
  createdAt?: number;
  savedAt: number;
  revision: Revision;
  deleted?: boolean;
  /** It came in a link or a file, so its code may be a stranger's, and the person has not vouched for it. */
  isUntrusted?: boolean;
  unfinished?: Unfinished[];
};

/** `base` is the saved revision that the edits started from. */
export type Save = { entry: Entry; base?: Revision; text: string };

const connection = createStore(PREFIX, "projects");

// Async, so that a browser which blocks storage gives a rejection where it would throw.
const database: UseStore = async (mode, use) => connection(mode, use);

const entryKey = (id: string): string => `entry:${id}`;
const textKey = (id: string): string => `text:${id}`;

const ancestorsKey = (id: string): string => `ancestors:${id}`;

const COPY_MARK = "~";

export const isCopy = ({ id }: Pick<Entry, "id">): boolean => id.includes(COPY_MARK);

export const isSameRevision = (a: Revision, b: Revision | undefined): boolean =>
  a.writer === b?.writer && a.edits === b.edits;

async function put(store: IDBObjectStore, save: Save, id: string): Promise<string> {
  const { entry, base, text } = save;
  const { writer, edits } = entry.revision;
  const held = (await promisifyRequest<Entry | undefined>(store.get(entryKey(id))))?.revision;
  if (held?.writer === writer && held.edits >= edits) return id;
  const isUnseen = held && held.writer !== writer && !isSameRevision(held, base);
  if (isUnseen) return put(store, save, id + COPY_MARK + writer);
  store.put(text, textKey(id));
  store.put({ ...entry, id }, entryKey(id));
  return id;
}

/**
 * Gives the id that now holds the save: that of a copy, when it would have replaced work that its
 * writer has not seen. One transaction compares and writes, so no message between tabs is needed.
 * Writing the same save twice changes nothing.
 */
export function write(save: Save): Promise<string> {
  return database("readwrite", async (store) => {
    const committed = promisifyRequest(store.transaction);
    const [id] = await Promise.all([put(store, save, save.entry.id), committed]);
    return id;
  });
}

export async function readEntries(): Promise<Entry[]> {
  const range = IDBKeyRange.bound(entryKey(""), entryKey("\uffff"));
  return database("readonly", (store) => promisifyRequest<Entry[]>(store.getAll(range)));
}

export const readEntry = (id: string): Promise<Entry | undefined> => get(entryKey(id), database);

export async function read(id: string): Promise<Save> {
  const [entry, text] = await getMany<unknown>([entryKey(id), textKey(id)], database);
  if (!entry) throw new Error("it is no longer in this browser.");
  return { entry: entry as Entry, text: text as string };
}

export function markDeleted(entry: Entry, deleted: boolean): Promise<void> {
  const marked = (held: Entry | undefined): Entry => {
    if (!held) throw new Error("it is not saved in this browser.");
    return { ...held, deleted };
  };
  return update(entryKey(entry.id), marked, database);
}

export const erase = (id: string): Promise<void> =>
  delMany([entryKey(id), textKey(id), ancestorsKey(id)], database);

export const readAncestors = async (id: string): Promise<string[]> =>
  (await get<string[]>(ancestorsKey(id), database)) ?? [];

export const changeAncestors = (id: string, change: (known: string[]) => string[]): Promise<void> =>
  update<string[]>(ancestorsKey(id), (known = []) => change(known), database);
