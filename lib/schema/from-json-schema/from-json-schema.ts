import { makeNode, type Dialect, type Node, type ReadOptions } from "./node.ts";
import { schemaReader, type SchemaReader } from "./reader.ts";
import { indexReferences } from "./references.ts";
import { shareSchemas } from "./share.ts";
import { asObject, asText } from "../json.ts";
import type { Field, Json, JsonObject, NamedSchema, ObjectSchema, Schema } from "../types.ts";

export type FromJsonSchema<Root> = {
  schema: Root;
  /** What the `ref` nodes name. Their ids are their names. */
  schemas: NamedSchema[];
  notes: { where: string; message: string }[];
};

type Options = {
  /** For a schema with no `$schema`. */
  dialect?: Dialect;
  /** What notes and named schemas call the root. */
  name?: string;
} & Pick<ReadOptions, "keepsRemarks" | "closesObjects">;

/** A field tree that accepts the same values as a JSON Schema of draft 4, 6, 7, 2019-09 or 2020-12. */
export function fromJsonSchema(source: Json, options: Options = {}): FromJsonSchema<Schema> {
  const read = convert(source, options, (node, reader) => reader.read(node));
  const whole = keptWhole(source, read);
  return whole ? { schema: { type: "raw", jsonSchema: whole }, schemas: [], notes: [] } : read;
}

/** The same for a tool's input or output, whose root is always an object with fields. */
export function objectFromJsonSchema(
  source: Json,
  options: Options = {},
): FromJsonSchema<ObjectSchema> {
  const read = convert(source, options, (node, reader): ObjectSchema => {
    const typed = reader.both(makeNode(node.label, { type: ["object"] }), node);
    const shapeOf = (root: Node): Schema | undefined => {
      const schema = reader.read(root);
      return schema.type === "ref" ? reader.lookup(schema.schemaId) : schema;
    };
    const shape = shapeOf(typed);
    if (shape?.type === "object") return shape;

    // The fields stay fields, and the whole schema is checked beside them.
    const { properties, required } = (reader.flatten(node) ?? node).rules;
    const rules = {
      type: ["object"],
      ...(properties && { properties }),
      ...(required && { required }),
    };
    const plain = shapeOf(makeNode(node.label, rules));
    const fields = plain?.type === "object" ? plain.fields : [];
    return { type: "object", unknownKeys: "open", fields, also: reader.raw(node.rules) };
  });
  const also = keptWhole(source, read);
  if (!also) return read;
  const fields = read.schema.fields.map((field): Field => ({ ...field, schema: { type: "any" } }));
  return { schema: { type: "object", unknownKeys: "open", fields, also }, schemas: [], notes: [] };
}

/** With two dynamic anchors of one name, a reference's target depends on the path, which no tree can say. */
function keptWhole(source: Json, { notes }: FromJsonSchema<Schema>): JsonObject | undefined {
  const anchors = JSON.stringify(source).match(/"\$dynamicAnchor":"[^"]*"/g) ?? [];
  if (notes.length > 0 || new Set(anchors).size === anchors.length) return undefined;
  const { $schema: _dialect, ...keywords } = asObject(source);
  return keywords;
}

function convert<Root extends Schema>(
  source: Json,
  { dialect = "2020-12", name = "Schema", ...choices }: Options,
  readRoot: (node: Node, reader: SchemaReader) => Root,
): FromJsonSchema<Root> {
  const notes: FromJsonSchema<Root>["notes"] = [];
  const stated = asText(asObject(source).$schema);
  const reader = schemaReader(indexReferences(source), {
    dialect: stated ? (/draft-0\d/.test(stated) ? "draft-7" : "2020-12") : dialect,
    ...choices,
    note: (where, message) => notes.push({ where, message }),
  });
  const { roots, schemas } = shareSchemas(
    [readRoot(reader.normalise(source, name), reader)],
    reader,
  );
  return { schema: roots[0] as Root, schemas, notes };
}
