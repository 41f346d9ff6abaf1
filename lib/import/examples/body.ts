import { parse, type ParseError } from "jsonc-parser";
import { essenceOf, isJsonType } from "../../runtime/api/media.ts";
import { inferJsonSchema } from "../../schema/infer.ts";
import { isObject, isPrimitive } from "../../schema/json.ts";
import { pointerTo } from "../../schema/pointer.ts";
import type { Json } from "../../schema/types.ts";
import { isForm, isMultipart } from "../api/body.ts";
import type { Body } from "../api/description.ts";
import { parseDocument } from "../document.ts";
import { pairsOf, type ExampleBody, type FormField, type Pair } from "./example.ts";
import { distinct, isSecret, typedText, type Found } from "./inputs.ts";
import { isSecretName, looksRandom } from "./secrets.ts";

const JSON_TYPE = "application/json";
const FORM_TYPE = "application/x-www-form-urlencoded";

export function readBody(body: ExampleBody, statedType: string | undefined, found: Found): Body {
  switch (body.kind) {
    case "file":
      return { type: statedType ?? "application/octet-stream", schema: {}, required: true };
    case "form":
      return readForm(body.fields, body.isMultipart, found);
    case "graphql":
      return readJson(
        { query: body.query, variables: jsonIn(body.variables) ?? {} },
        JSON_TYPE,
        found,
      );
    case "text":
      return readText(body.text, statedType ?? body.type, found);
  }
}

function readText(text: string, type: string | undefined, found: Found): Body {
  const json = type === undefined || isJsonType(type) || isForm(type) ? jsonIn(text) : undefined;
  if (json !== undefined && !isPrimitive(json)) {
    if (!type || !isJsonType(type))
      found.note("Its body is JSON, so it is sent as application/json.");
    return readJson(json, type && isJsonType(type) ? type : JSON_TYPE, found);
  }
  if (type && isMultipart(type)) return readForm(partsIn(text), true, found);
  if (essenceOf(type ?? FORM_TYPE) === FORM_TYPE && /^[^=&\s{<]+=/.test(text)) {
    return readForm(pairsOf(text), false, found);
  }
  if (type && isJsonType(type)) {
    if (json === undefined) found.note("Its body is not valid JSON, so any JSON body is accepted.");
    return { type, schema: {}, sample: json, required: true };
  }
  return { type: type ?? "text/plain", schema: { type: "string" }, sample: text, required: true };
}

/** JSON as people write it in examples: with comments, trailing commas and bare placeholders. */
function jsonIn(text: string): Json | undefined {
  const filled = text.replace(/"(?:[^"\\]|\\.)*"|\{\{[^{}]+\}\}/g, (token) =>
    token.startsWith('"') ? token : "null",
  );
  const errors: ParseError[] = [];
  try {
    const value: unknown = parse(filled, errors, { allowTrailingComma: true });
    const checked = parseDocument(JSON.stringify(value));
    return errors.length === 0 && checked.ok ? checked.value : undefined;
  } catch {
    // Nested too deeply to parse.
    return undefined;
  }
}

function readJson(example: Json, type: string, found: Found): Body {
  const { inputs } = found;
  const json = withoutSecrets(example, [], found);
  if (json === undefined) return { type, required: true };
  const fields = isObject(json) ? Object.entries(json) : [];
  if (fields.length === 0 || fields.some(([name]) => !name)) {
    return { type, schema: inferJsonSchema([json]), sample: json, required: true };
  }
  for (const [name, value] of fields) {
    if (!isGraphQl(name, value))
      inputs.push({ in: "body", name, schema: inferJsonSchema([value]), sample: value });
    else if (found.secrets.findIn(value)) {
      found.note("Its GraphQL query holds a secret, so the whole query is a setting.");
      inputs.push({ in: "body", name, secret: `${/\{\s*(\w*)/.exec(value)?.[1]} query` });
    } else inputs.push({ in: "body", name, value });
  }
  return { type, required: true };
}

const isGraphQl = (name: string, value: Json): value is string =>
  name === "query" && typeof value === "string" && /^\s*(query|mutation|\{)[^]*\}\s*$/.test(value);

/** Each secret is sent from a setting. What is left is for the caller: nothing, if all were secrets. */
function withoutSecrets(json: Json, keys: string[], found: Found): Json | undefined {
  if (Array.isArray(json))
    return json.map((item) => withoutSecrets(item, [...keys, "*"], found) ?? {});
  if (!isObject(json) || Object.keys(json).length === 0) return json;
  const kept = Object.entries(json).flatMap(([name, value]): [string, Json][] => {
    const path = [...keys, name];
    if (
      typeof value !== "string" ||
      isGraphQl(name, value) ||
      !isSecretField({ name, value }, found)
    ) {
      const rest = withoutSecrets(value, path, found);
      return rest === undefined ? [] : [[name, rest]];
    }
    const place = keys.length > 0 || !name ? { name: pointerTo(path), pointer: true } : { name };
    if (!found.inputs.some((input) => input.in === "body" && input.name === place.name)) {
      found.inputs.push({
        in: "body",
        ...place,
        secret: path.filter((key) => key !== "*").join(" ") || "key",
      });
    }
    return [];
  });
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

/** In a body, "key" is mostly the name of something, as in { "project": { "key": "SHOP" } }. */
function isSecretField({ name, value }: Pair, { secrets }: Found): boolean {
  const isLabel = /^key$/i.test(name) && !looksRandom(value) && !isSecretName(value);
  return isSecret({ name: isLabel ? "" : name, value }, secrets);
}

function readForm(fields: FormField[], multipart: boolean, { inputs, secrets }: Found): Body {
  for (const [field, repeats] of distinct(fields)) {
    const { name, description, contentType } = field;
    const file = { type: "string", format: "binary" };
    if (field.isFile) {
      const schema = repeats.length > 1 ? { type: "array", items: file } : file;
      inputs.push({ in: "body", name, description, contentType, schema, required: true });
    } else if (isSecret(field, secrets) || secrets.findIn(field.value))
      inputs.push({ in: "body", name, secret: name });
    else {
      const json = contentType && isJsonType(contentType) ? jsonIn(field.value) : undefined;
      const typed =
        json === undefined
          ? typedText(field, repeats)
          : { schema: inferJsonSchema([json]), sample: field.isOff ? undefined : json };
      inputs.push({ in: "body", name, description, contentType, ...typed });
    }
  }
  return { type: multipart ? "multipart/form-data" : FORM_TYPE, required: true };
}

/** The parts of a multipart body that a browser copied whole. */
function partsIn(text: string): FormField[] {
  const parts = text.matchAll(
    /form-data; name="([^"]*)"(; filename=)?.*(?:\r?\n.+)*\r?\n\r?\n(.*)/gi,
  );
  return Array.from(parts, ([, name = "", file, value = ""]) => ({
    name,
    value,
    isFile: Boolean(file),
  }));
}
