// Reads a description from an address, with the files on the same origin that it refers to.
import { limits } from "../../limits.ts";
import { fail, ok, type Result } from "../../result.ts";
import { httpUrl } from "../../runtime/api/request/request.ts";
import { isObject } from "../../schema/json.ts";
import type { Json, JsonObject } from "../../schema/types.ts";
import { withoutKeys } from "../api/url-secrets.ts";
import { parseDocument } from "./document.ts";
import { mayBeSecret } from "../examples/secret-names.ts";
import { fetchAddress, type Fetched } from "./fetch.ts";
import { readFolder } from "./folder.ts";
import { fetchSchema, isEndpoint } from "../graphql/fetch.ts";
import { isZip } from "./kinds.ts";
import { readGraphqlImport, readImport } from "../read.ts";
import type { Import, ImportInput, Note } from "../types.ts";
import { decodeText } from "./text.ts";

const REFERS_TO_A_FILE = /\$ref["']?\s*:\s*["']?[^#"'\s]/;
const DATA_KEYWORD = /^(example|default|enum|const)$/;
const AT_ONCE = 6;

export async function readAddress(
  address: string,
  graphql?: ImportInput["graphql"],
): Promise<Result<Import>> {
  const read = await (isEndpoint(address)
    ? readEndpoint(address.trim())
    : readFetched(address, graphql));
  return read.ok ? ok(remembering(read.value, new URL(address.trim()))) : read;
}

async function readEndpoint(endpoint: string): Promise<Result<Import>> {
  const schema = await fetchSchema(endpoint);
  return schema.ok ? readGraphqlImport([{ path: "", text: schema.value }], { endpoint }) : schema;
}

async function readFetched(
  address: string,
  graphql: ImportInput["graphql"],
): Promise<Result<Import>> {
  const signal = AbortSignal.timeout(limits.fetchSeconds * 1000);
  const fetched = await fetchAddress(address, { signal });
  if (!fetched.ok) return fetched;
  const entry = fetched.value;
  if (isZip(entry.bytes)) {
    const files = await (await import("./zip.ts")).readZip(entry.bytes);
    return files.ok ? readFolder(files.value, undefined, graphql) : files;
  }
  const text = decodeText(entry.bytes, "It");
  if (!text.ok) return text;
  if (/^\s*<(!doctype html|html)/i.test(text.value)) {
    return fail(
      "This is a web page. Give the address of the description itself, which often ends in .json or .yaml.",
    );
  }
  const files = await withReferences(entry, text.value, signal);
  const readFile = (path: string): Result<string> => files.get(path) ?? fail("it was not fetched");
  const path = pathOf(entry.url);
  const whole = readFile(path);
  return whole.ok
    ? readImport({ text: whole.value, path, readFile, address: entry.url, graphql })
    : whole;
}

/** As a reference names it. */
const pathOf = ({ pathname }: URL): string =>
  new URLSearchParams(`path=${pathname.slice(1).replace(/[+&]/g, encodeURIComponent)}`).get(
    "path",
  ) ?? "";

/** The text of each file by its path, or why it has none. Together they stay within the size limit. */
async function withReferences(
  entry: Fetched,
  entryText: string,
  signal: AbortSignal,
): Promise<Map<string, Result<string>>> {
  const files = new Map<string, Result<string>>();
  const waiting: URL[] = [];
  let room = limits.fileBytes - entry.bytes.length;

  function take(url: URL, text: string): void {
    files.set(pathOf(url), ok(text));
    const parsed = REFERS_TO_A_FILE.test(text) ? parseDocument(text) : undefined;
    if (!parsed?.ok) return;
    let isChanged = false;
    for (const holder of holdersIn(parsed.value)) {
      const reference = holder.$ref as string;
      const target = httpUrl(reference, url);
      if (target?.origin !== entry.url.origin) continue;
      if (!files.has(pathOf(target)) && files.size < limits.fetchedFiles) {
        files.set(pathOf(target), fail("it was not fetched"));
        waiting.push(target);
      }
      // The importer finds a file only by a relative path.
      if (!/^(https?:|\/)/i.test(reference)) continue;
      const up = "../".repeat(url.pathname.split("/").length - 2);
      holder.$ref = `./${up}${target.pathname.slice(1)}${target.hash}`;
      isChanged = true;
    }
    if (isChanged) files.set(pathOf(url), ok(JSON.stringify(parsed.value)));
  }

  async function read(url: URL): Promise<void> {
    // A redirect could lead to another origin.
    const fetched = await fetchAddress(
      url.href,
      { signal, redirect: "error" },
      { mostBytes: room },
    );
    if (fetched.ok) room -= fetched.value.bytes.length;
    const text = fetched.ok ? decodeText(fetched.value.bytes, "It") : fetched;
    if (text.ok && room >= 0) return take(url, text.value);
    const reason = text.ok ? "Together the files are over the size limit." : text.message;
    files.set(pathOf(url), fail(`fetching it failed (${reason.replace(/\.$/, "")})`));
  }

  take(entry.url, entryText);
  while (waiting.length > 0 && room >= 0) await Promise.all(waiting.splice(0, AT_ONCE).map(read));
  return files;
}

/** The objects with a $ref, apart from those in example values. */
function holdersIn(document: Json): JsonObject[] {
  const found = new Set<Json>([document]);
  const names = new Set<Json>();
  for (const value of found) {
    if (typeof value !== "object" || value === null) continue;
    for (const [key, child] of Object.entries(value)) {
      if (typeof child !== "object" || (DATA_KEYWORD.test(key) && !names.has(value))) continue;
      if (key === "examples" && !names.has(value)) continue;
      if (/^(properties|responses)$/.test(key)) names.add(child);
      found.add(child);
    }
  }
  return [...found].filter(isObject).filter(({ $ref }) => typeof $ref === "string");
}

/** A project is shared and committed, so an address that may hold a secret is not kept in it. */
function remembering(read: Import, url: URL): Import {
  const plain = url.origin + url.pathname;
  const isSecret =
    withoutKeys(plain) !== plain ||
    [...url.searchParams].some(([name, value]) => mayBeSecret({ name, value }));
  const note: Note = {
    kind: "changed",
    where: "Address",
    message: "It may hold a secret, so it is not remembered.",
  };
  return {
    ...read,
    build(options) {
      const built = read.build(options);
      if (!built.ok) return built;
      const { project, notes } = built.value;
      if (isSecret) return ok({ project, notes: [...notes, note] });
      const imports = project.imports?.map((each) => ({ ...each, address: plain + url.search }));
      return ok({ notes, project: imports ? { ...project, imports } : project });
    },
  };
}
