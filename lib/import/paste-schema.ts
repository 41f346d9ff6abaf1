import { limits } from "../limits.ts";
import { FILE_TOO_LARGE } from "../project/load/load.ts";
import { isTooDeep } from "../project/load/rules.ts";
import { withoutByteOrderMark } from "../project/load/parse-json.ts";
import { fail, ok, type Result } from "../result.ts";
import { schemaAdopter } from "../schema/adopt.ts";
import { withDefaultsApplied } from "../schema/apply-defaults.ts";
import {
  fromJsonSchema,
  objectFromJsonSchema,
} from "../schema/from-json-schema/from-json-schema.ts";
import { fromSample } from "../schema/samples/from-sample.ts";
import { type FromZod, fromZod } from "../schema/from-zod/from-zod.ts";
import { asObject, isObject } from "../schema/json.ts";
import { lookupIn } from "../schema/lookup.ts";
import type { Json, NamedSchema, Schema } from "../schema/types.ts";
import { parseDocument, withoutFence } from "./sources/document.ts";
import { toolDefinitionsIn } from "./tool-definitions.ts";
import type { Note } from "./types.ts";

export const pasteKinds = {
  "json-schema": "JSON Schema",
  sample: "Sample JSON",
  zod: "Zod source",
} as const;
export type PasteKind = keyof typeof pasteKinds;

export type PasteOptions = {
  /** Left out, it is recognised from the text. */
  kind?: PasteKind;
  /** The project's named schemas. The result may refer to them, and takes none of their names. */
  schemas?: readonly NamedSchema[];
  /** Set for a tool's input or output, which must be an object with fields. */
  root?: "input" | "output";
  /** Set for a field of an output, which would drop the keys that its schema leaves unnamed. */
  isInOutput?: boolean;
};

export type PastedSchema = {
  kind: PasteKind;
  schema: Schema;
  /** To add to the project's own. */
  namedSchemas: NamedSchema[];
  notes: Note[];
};

/** A schema from pasted text: a JSON Schema (as JSON or YAML), a sample value or Zod source. */
export function pasteSchema(pasted: string, options: PasteOptions = {}): Result<PastedSchema> {
  if (pasted.length > limits.fileBytes) return fail(FILE_TOO_LARGE);
  const text = withoutFence(withoutByteOrderMark(pasted));
  if (text.trim() === "") return fail("Paste a JSON Schema, a sample JSON value or Zod source.");
  const { kind = recognise(text), schemas: known = [], root } = options;
  const read = readAs(kind, text, options);
  if (!read.ok) return read;

  const { adopt, added: namedSchemas } = schemaAdopter(known);
  const given = adopt(read.value);
  const schema = root ? asRoot(given, [...known, ...namedSchemas]) : given;
  if (!schema) {
    return fail(
      `A tool's ${root} is an object with fields, and this is not one. Paste it into a field instead.`,
    );
  }
  if ([{ schema }, ...namedSchemas].some((item) => isTooDeep(item.schema, limits.nesting)))
    return fail(`The schema is over the nesting limit of ${limits.nesting} levels.`);
  const notes = read.value.notes.map((note): Note => ({ kind: "changed", ...note }));
  return ok({ kind, schema, namedSchemas, notes });
}

function readAs(kind: PasteKind, text: string, options: PasteOptions): Result<FromZod> {
  if (kind === "zod") return fromZod(text, { known: options.schemas, side: options.root });
  return kind === "sample" ? readSample(text) : readJsonSchema(text, options);
}

/** A quoted text, or a whole number that is written as a fraction, such as 20.00 or 1e3. */
const QUOTED_OR_FRACTION =
  /("(?:[^"\\\n]|\\.)*"|(?<!\w)'[^'\n]*')|(?<=[\s:,[]-?|^)\d+(?:\.\d+(?:e[+-]?\d+)?|e[+-]?\d+)(?=[ \t]*(?:[,\]}#\r\n]|$))/gi;

function readSample(text: string): Result<FromZod> {
  // Parsing would make an integer of 20.00. Only types are taken from a sample, so any fraction will do.
  const marked = text.replace(
    QUOTED_OR_FRACTION,
    (found, quoted?: string) => quoted ?? "0.5".padEnd(found.length),
  );
  const parsed = parseDocument(marked, true);
  if (!parsed.ok) return parsed;
  // YAML reads any stray words as one string.
  const isProse = typeof parsed.value === "string" && !text.trim().startsWith('"');
  if (isProse) return fail("This is no JSON Schema, JSON value or Zod source.");
  return ok({ schema: fromSample(parsed.value), schemas: [], notes: [] });
}

function readJsonSchema(
  text: string,
  { root, isInOutput = root === "output" }: PasteOptions,
): Result<FromZod> {
  const parsed = parseDocument(text);
  if (!parsed.ok) return parsed;
  const side = root ?? "input";
  const tools = toolDefinitionsIn(parsed.value);
  const tool = tools.find((candidate) => candidate[side]);
  if (!tool && tools[0])
    return fail(`The text has the tool "${tools[0].name}", with no ${side} schema.`);
  const value = tool?.[side] ?? parsed.value;
  if (!isObject(value) && typeof value !== "boolean")
    return fail('A JSON Schema is an object, such as { "type": "string" }.');

  const allowsObjects = tool || [asObject(value).type ?? "object"].flat().includes("object");
  const convert = root && allowsObjects ? objectFromJsonSchema : fromJsonSchema;
  const read: FromZod = convert(value, { keepsRemarks: true, closesObjects: !isInOutput });
  for (const { name } of tools.filter((other) => other !== tool))
    read.notes.push({
      where: name,
      message: `This tool is left out, as only "${tool?.name}" is read.`,
    });
  return ok(root === "output" ? read : withDefaultsApplied(read));
}

function asRoot(given: Schema, schemas: readonly NamedSchema[]): Schema | undefined {
  const schema = given.type === "ref" ? lookupIn(schemas)(given.schemaId) : given;
  if (schema?.type === "record" && schema.values.type === "any")
    return { type: "object", unknownKeys: "open", fields: [] };
  return schema?.type === "object" ? schema : undefined;
}

function recognise(text: string): PasteKind {
  const code = text.replace(/"(?:[^"\\\n]|\\.)*"/g, '""');
  if (/\b(z|zod)\s*\.\s*[\w.]+\s*[(<]|^[ \t]*(import|export|const)\s+[\w{*]/m.test(code))
    return "zod";
  if (/^\s*[\w$]+Schema\b(?!\s*:)|:\s*[a-z][\w$]*Schema\s*[,.}]/.test(code)) return "zod";
  if (/\w\.(optional|nullable|nullish|describe|default)\(/.test(code)) return "zod";
  const parsed = parseDocument(text);
  const isSchema =
    parsed.ok && (isJsonSchema(parsed.value) || toolDefinitionsIn(parsed.value).length > 0);
  return isSchema ? "json-schema" : "sample";
}

const TYPES = new Set<Json>(["object", "array", "string", "number", "integer", "boolean", "null"]);
const KEYWORDS = new Set(
  `type title description default examples example format enum const required pattern nullable
  deprecated readOnly writeOnly multipleOf uniqueItems additionalProperties patternProperties
  propertyNames contentEncoding contentMediaType items prefixItems properties`.split(/\s+/),
);

/** A sample may have a "type" or "properties" too, as GeoJSON does, so their values decide. */
function isJsonSchema(value: Json): boolean {
  if (!isObject(value)) return false;
  const { $schema, type, properties } = value;
  if (typeof $schema === "string") return $schema.includes("json-schema.org");
  if (["$ref", "$defs", "anyOf", "oneOf", "allOf"].some((key) => key in value)) return true;
  if (type !== undefined && ![type].flat().every((name) => TYPES.has(name))) return false;
  if (isObject(properties) && Object.values(properties).some(isJsonSchema)) return true;
  const isKeyword = (key: string): boolean =>
    KEYWORDS.has(key) || /^(\$|x-|(min|max|exclusiveM)[a-zA-Z]+$)/.test(key);
  return (type !== undefined || "enum" in value) && Object.keys(value).every(isKeyword);
}
