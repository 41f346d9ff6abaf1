import { CONNECTION_HEADER, HTTP_TOKEN } from "../../behaviours/http/request.ts";
import type { HttpRequest, Parameter } from "../../project/types.ts";
import type { Place } from "../../runtime/api/json.ts";
import { isJsonType } from "../../runtime/api/media.ts";
import { READING_METHODS } from "../../runtime/api/request/request.ts";
import type { SchemaReader } from "../../schema/from-json-schema/reader.ts";
import { fieldOf } from "../../schema/from-json-schema/objects.ts";
import { defined } from "../../schema/json.ts";
import type { Field, JsonObject, ObjectSchema, Schema } from "../../schema/types.ts";
import { uniqueNames } from "../../unique.ts";
import { firstParagraph } from "../prose.ts";
import { bodySlots, holdsBytes, isMultipart, type Slot } from "./body.ts";
import type { AddNote, Details, Input, Operation } from "./description.ts";
import { inputKeys } from "./names.ts";
import { resultOptions } from "./paging.ts";
import { readPath, requiresSlash } from "./path.ts";
import type { Settings } from "./settings.ts";
import { withFixedValue, withIdempotencyKey } from "./supplied.ts";

export type RequestContext = {
  reader: SchemaReader;
  settings: Settings;
  bigIntegersIn: (schema: Schema) => Place[];
};

type Built = {
  input: ObjectSchema;
  sample?: JsonObject;
  request: Pick<
    HttpRequest,
    "path" | "parameters" | "bodyType" | "bodyOptional" | "chooseFields" | "paging"
  >;
};

// The HTTP client writes these itself.
const MANAGED_HEADER = /^(content-type|accept-encoding)$/i;

/** A tool's flat inputs, and where each goes on the wire. */
export function requestOf(
  operation: Operation,
  details: Details,
  { label, readOnly }: { label: string; readOnly: boolean },
  context: RequestContext,
  note: AddNote,
): Built {
  const { reader, settings } = context;
  let { body } = details;
  if (body && (operation.method === "GET" || operation.method === "HEAD")) {
    note(`A ${operation.method} request cannot carry a body, so its body is left out.`);
    body = undefined;
  }
  const { path, inputs: stated } = readPath(operation.path, details.inputs, note);
  const inputs = stated.filter((input) => (body || input.in !== "body") && isSendable(input, note));
  let slots = inputs.map((input): Slot => {
    const node = reader.normalise(input.schema, `${label}.${input.name}`);
    const binary = input.in === "body" && isMultipart(body?.type ?? "") && holdsBytes(node, reader);
    const pattern = input.in === "path" ? reader.flatten(node)?.rules.pattern : undefined;
    const keepSlashes = input.keepSlashes || (pattern && requiresSlash(pattern)) || undefined;
    return withFixedValue({ ...input, schema: reader.read(node), binary, keepSlashes }, reader);
  });
  if (body?.schema !== undefined) slots.push(...bodySlots(body, label, reader, note));
  if (!READING_METHODS.includes(operation.method))
    slots = slots.map((slot) => withIdempotencyKey(slot, operation, reader));

  const asked = slots.filter((slot) => slot.value === undefined && !slot.secret);
  const files = asked.filter((slot) => slot.binary && slot.name);
  const keys = inputKeys([
    ...asked.map((slot) => ({ in: slot.in, name: slot.key ?? (slot.name || slot.in) })),
    ...files.map((slot) => ({ in: "body", name: `${slot.name}_filename` })),
  ]);
  const keyOf = new Map(asked.map((slot, index) => [slot, keys[index] ?? ""]));
  const fileKeyOf = new Map(files.map((slot, index) => [slot, keys[asked.length + index] ?? ""]));

  // When the description says so outright, the body's required fields only bind once it is sent.
  const isOptionalBody = body?.required === false && body.schema !== undefined;
  const bodyKeys = asked.filter((slot) => slot.in === "body");
  const needed = bodyKeys.filter((slot) => slot.required).map((slot) => keyOf.get(slot) ?? "");

  const fields: Field[] = [];
  let sample: JsonObject | undefined;
  const uniqueId = uniqueNames(" ");
  const parameters = slots.map((slot): Parameter => {
    const {
      schema,
      description,
      required,
      secret,
      binary,
      sample: given,
      key: _key,
      ...wire
    } = slot;
    const [key, fileKey] = [keyOf.get(slot), fileKeyOf.get(slot)];
    const isRequired = Boolean(required) && !(isOptionalBody && slot.in === "body");
    if (key) fields.push(fieldOf(key, described(schema, description), isRequired));
    if (key && given !== undefined) (sample ??= {})[key] = given;
    if (fileKey) {
      const about = `The file name of ${key}, with its extension.`;
      fields.push(fieldOf(fileKey, { type: "string", description: about }, false));
    }
    const isJson = isJsonType(slot.contentType ?? (slot.in === "body" ? (body?.type ?? "") : ""));
    // An object in a form is sent as JSON too.
    const bigIntegers = (isJson || slot.in === "body" ? context.bigIntegersIn(schema) : []).filter(
      (keys) => isJson || keys.length > 0,
    );
    return defined({
      id: uniqueId(key ?? `${slot.in} ${slot.name}`),
      ...wire,
      input: key,
      setting: secret
        ? settings.secret(secret, `Sent as "${slot.name}" in the ${slot.in}.`)
        : undefined,
      binary: binary || undefined,
      fileNameInput: fileKey,
      bigIntegers: bigIntegers.length > 0 ? bigIntegers : undefined,
    });
  });

  const input: ObjectSchema = { type: "object", fields };
  if (isOptionalBody && needed.length > 0 && bodyKeys.length > 1) {
    const needs = bodyKeys
      .map((slot) => keyOf.get(slot) ?? "")
      .map((key) => [key, needed.filter((other) => other !== key)] as const);
    input.also = {
      dependentRequired: Object.fromEntries(needs.filter(([, list]) => list.length > 0)),
    };
  }
  const bodyOptional = body && !body.required && (isOptionalBody || needed.length === 0);
  return {
    input,
    sample,
    request: defined({
      path,
      parameters,
      bodyType: body?.type,
      bodyOptional: bodyOptional || undefined,
      ...(readOnly && resultOptions(path, asked, details)),
    }),
  };
}

function described(schema: Schema, text = ""): Schema {
  const description = firstParagraph(text);
  const [format = ""] = /Format: \S+$/.exec(schema.description ?? "") ?? [];
  const whole = description.endsWith(format) ? description : `${description} ${format}`;
  return description ? { ...schema, description: whole } : schema;
}

function isSendable({ in: place, name }: Input, note: AddNote): boolean {
  if (place !== "header") return true;
  if (HTTP_TOKEN.test(name)) return !MANAGED_HEADER.test(name) && !CONNECTION_HEADER.test(name);
  note(`"${name}" is not a valid header name, so that parameter is left out.`);
  return false;
}
