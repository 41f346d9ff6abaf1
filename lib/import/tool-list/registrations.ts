import type { Prompt, Resource, Tool } from "../../project/types.ts";
import type { SchemaAdopter } from "../../schema/adopt.ts";
import { withDefaultsApplied } from "../../schema/apply-defaults.ts";
import {
  fromJsonSchema,
  objectFromJsonSchema,
} from "../../schema/from-json-schema/from-json-schema.ts";
import { asList, asObject, asText, isObject } from "../../schema/json.ts";
import type { Json, ObjectSchema } from "../../schema/types.ts";
import { uniqueNames } from "../../unique.ts";
import { type Entry, get } from "./entries.ts";

export type Scope = {
  adopt: SchemaAdopter["adopt"];
  note: (where: string, message: string) => void;
};

function described({
  id,
  name,
  listed,
}: Entry): Pick<Tool, "id" | "name" | "title" | "description"> {
  const title = asText(listed.title ?? get(listed.annotations, "title"));
  return { id, name, title, description: asText(listed.description) };
}

export function toolOf(entry: Entry, scope: Scope): Tool {
  const { name, listed } = entry;
  const hint = (key: string, assumed: boolean): boolean => {
    const stated = get(listed.annotations, `${key}Hint`);
    return typeof stated === "boolean" ? stated : assumed;
  };
  const readOnly = hint("readOnly", false);
  const input = objectFromJsonSchema(inputSchemaOf(entry, scope), { name, closesObjects: true });
  for (const { where, message } of input.notes) scope.note(where, message);
  const output = get(listed, "outputSchema");
  return {
    ...described(entry),
    // What is not stated is what the protocol assumes. A tool that only reads destroys nothing.
    annotations: {
      readOnly,
      destructive: !readOnly && hint("destructive", true),
      idempotent: hint("idempotent", false),
      openWorld: hint("openWorld", true),
    },
    input: scope.adopt(withDefaultsApplied(input)),
    ...(output !== undefined && { output: outputOf(output, name, scope) }),
    behaviour: "code",
  };
}

function inputSchemaOf({ name, listed }: Entry, { note }: Scope): Json {
  const stated = get(listed, "inputSchema") ?? get(listed, "parameters") ?? listed.arguments ?? [];
  if (isObject(stated)) return stated;
  if (!Array.isArray(stated))
    note(name, "Its input schema is not a JSON object, so it has no inputs.");
  // Docker's catalogue gives a tool's inputs as a list.
  const inputs = asList(stated).map(asObject);
  return {
    properties: Object.fromEntries(
      inputs.map(({ name, desc, ...rest }) => [
        asText(name),
        { description: asText(desc), ...rest },
      ]),
    ),
    required: inputs
      .filter(({ optional, required }) => !optional && required !== false)
      .map(({ name }) => asText(name)),
  };
}

function outputOf(source: Json, name: string, { adopt, note }: Scope): ObjectSchema {
  const hasFields = [asObject(source).type ?? "object"].flat().includes("object");
  const read = (hasFields ? objectFromJsonSchema : fromJsonSchema)(source, {
    name: `${name}.output`,
  });
  for (const { where, message } of read.notes) note(where, message);
  const schema = adopt(read);
  if (schema.type === "object") return schema;
  note(name, 'Clients of 2025 need an object as output, so its value is the field "result".');
  return { type: "object", fields: [{ id: "result", name: "result", schema }] };
}

export function resourceOf(entry: Entry): Resource {
  const mimeType = asText(get(entry.listed, "mimeType"));
  return { ...described(entry), uri: entry.uri, mimeType, behaviour: "code", browsable: false };
}

export function promptOf(entry: Entry): Prompt {
  const freeId = uniqueNames(" ");
  const declared = asList(entry.listed.arguments).map(asObject);
  return {
    ...described(entry),
    arguments: declared.map(({ name, description, required }) => ({
      id: freeId(asText(name) || "(empty)"),
      name: asText(name),
      description: asText(description),
      required: required === true,
    })),
    behaviour: "code",
    messages: [],
  };
}
