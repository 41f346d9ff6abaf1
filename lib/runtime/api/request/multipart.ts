// Written out here because FormData cannot give a part a type without also making it a file.
import { hasStyle, piecesOf, type Body } from "./bodies.ts";
import { toBytes, type Bytes } from "./bytes.ts";
import { isRecord } from "../json.ts";
import { isGiven, pairsOf, parametersOf, textOf, verbatim, type Parameter } from "./styles.ts";

type FileOptions = { fileName?: unknown; contentType?: string };
type Part = { name: string; content: string | Bytes; fileName?: string; contentType?: string };

class Upload {
  readonly content: unknown;
  readonly options: FileOptions;

  constructor(content: unknown, options: FileOptions) {
    this.content = content;
    this.options = options;
  }
}

/** A file in a multipart body, from bytes or a base64 string. A list gives one file for each. */
export function file(content: unknown, options: FileOptions = {}): unknown {
  if (!isGiven(content) || content === null) return undefined;
  if (Array.isArray(content)) return content.flatMap((item) => file(item, options) ?? []);
  // A part may be either a file or an object that points to one.
  return isRecord(content) ? content : new Upload(content, options);
}

export function multipart(fields: unknown, type = "multipart/form-data"): Body | undefined {
  if (!isGiven(fields)) return undefined;
  if (!isRecord(fields)) throw new Error("A multipart body must be an object of its parts.");
  const boundary = crypto.randomUUID();
  const pieces = parametersOf(fields)
    .flatMap(partsOf)
    .flatMap((part) => [`--${boundary}\r\n${headersOf(part)}\r\n`, part.content, "\r\n"]);
  return {
    type: `${type}; boundary=${boundary}`,
    content: new Blob([...pieces, `--${boundary}--\r\n`]),
  };
}

function partsOf(field: Parameter): Part[] {
  if (hasStyle(field)) {
    const pairs = pairsOf({ ...field, contentType: undefined }, verbatim);
    return pairs.map(([name, content]) => ({ name, content }));
  }
  return piecesOf(field).map(({ name, value, contentType }) => {
    if (value instanceof Upload) {
      return {
        name,
        content: toBytes(value.content, `"${name}"`),
        fileName: textOf(value.options.fileName || ownNameOf(value.content) || name),
        contentType: value.options.contentType ?? "application/octet-stream",
      };
    }
    const isJson = isRecord(value) || Array.isArray(value);
    return {
      name,
      content: textOf(value, contentType),
      contentType: contentType ?? (isJson ? "application/json" : undefined),
    };
  });
}

/** Bytes that were read from a file have its name. */
const ownNameOf = (content: unknown): unknown => (content as FileOptions).fileName;

function headersOf({ name, fileName, contentType }: Part): string {
  const escape = (text: string): string => text.replace(/["\\\r\n]/g, encodeURIComponent);
  const file = fileName === undefined ? "" : `; filename="${escape(fileName)}"`;
  const type = contentType ? `Content-Type: ${contentType.replace(/[\r\n]/g, "")}\r\n` : "";
  return `Content-Disposition: form-data; name="${escape(name)}"${file}\r\n${type}`;
}
