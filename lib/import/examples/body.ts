import { parse, type ParseError } from "jsonc-parser";
import { essenceOf, isJsonType } from "../../runtime/api/media.ts";
import { asObject, isObject, isPrimitive } from "../../schema/json.ts";
import { pointerTo } from "../../schema/pointer.ts";
import type { Json } from "../../schema/types.ts";
import { isForm, isMultipart } from "../api/body.ts";
import type { Body } from "../api/description.ts";
import { parseDocument } from "../sources/document.ts";
import {
  FORM_TYPE,
  pairsOf,
  schemaOfExample,
  type ExampleBody,
  type FormField,
  type Pair,
} from "./example.ts";
import { isGraphQl, readQueryText, readVariables, type GraphQlBody } from "./graphql.ts";
import { distinct, isSecret, typedText, type Found } from "./inputs.ts";
import { kindOfName } from "./secret-names.ts";

const JSON_TYPE = "application/json";

export function readBody(body: ExampleBody, statedType: string | undefined, found: Found): Body {
  switch (body.kind) {
    case "file":
      return { type: statedType ?? "application/octet-stream", schema: {}, required: true };
    case "form":
      return readForm(body.fields, body.isMultipart, found);
    case "graphql": {
      const { query, operationName, variables } = body;
      return readGraphQl({ query, operationName, variables }, JSON_TYPE, found);
    }
    case "text":
      return readText(body.text, statedType ?? body.type, body.fallbackType, found);
  }
}

function readText(text: string, type: string | undefined, fallback: string, found: Found): Body {
  const json = type === undefined || isJsonType(type) || isForm(type) ? jsonIn(text) : undefined;
  if (json !== undefined && !isPrimitive(json)) {
    if (!type || !isJsonType(type))
      found.note("Its body is JSON, so it is sent as application/json.");
    const jsonType = type && isJsonType(type) ? type : JSON_TYPE;
    return isGraphQl(json) ? readGraphQl(json, jsonType, found) : readJson(json, jsonType, found);
  }
  if (type && isMultipart(type)) return readForm(partsIn(text), true, found);
  if (essenceOf(type ?? FORM_TYPE) === FORM_TYPE && /^[^=&\s{<]+=/.test(text)) {
    return readForm(pairsOf(text), false, found);
  }
  if (type && isJsonType(type)) {
    if (json === undefined) found.note("Its body is not valid JSON, so any JSON body is accepted.");
    return { type, schema: {}, sample: json, required: true };
  }
  return { type: type ?? fallback, schema: { type: "string" }, sample: text, required: true };
}

/** JSON as people write it in examples: with comments, trailing commas, bare blanks and curly quotes. */
function jsonIn(text: string): Json | undefined {
  const filled = text.replace(/"(?:[^"\\]|\\.)*"|\{\{[^{}]+\}\}|<\w+>/g, (token) =>
    token.startsWith('"') ? token : token.startsWith("<") ? `"${token}"` : "null",
  );
  return parsed(filled) ?? parsed(filled.replace(/[“”„″]/g, '"'));
}

function parsed(text: string): Json | undefined {
  const errors: ParseError[] = [];
  try {
    const value: unknown = parse(text, errors, { allowTrailingComma: true });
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
    return { type, schema: schemaOfExample(json), sample: json, required: true };
  }
  for (const [name, value] of fields)
    inputs.push({ in: "body", name, schema: schemaOfExample(value), sample: value });
  return { type, required: true };
}

function readGraphQl(body: GraphQlBody, type: string, found: Found): Body {
  const { query, operationName, variables, ...others } = body;
  readQueryText(query, found);
  if (operationName) found.inputs.push({ in: "body", name: "operationName", value: operationName });
  // Some clients send the variables as JSON in a string.
  const given = typeof variables === "string" ? jsonIn(variables) : variables;
  readVariables(query, withoutSecrets(asObject(given), ["variables"], found), found);
  return Object.keys(others).length > 0 ? readJson(others, type, found) : { type, required: true };
}

/** Each secret is sent from a setting. What is left is for the caller: nothing, if all were secrets. */
function withoutSecrets(json: Json, keys: string[], found: Found): Json | undefined {
  if (Array.isArray(json))
    return json.map((item) => withoutSecrets(item, [...keys, "*"], found) ?? {});
  if (!isObject(json) || Object.keys(json).length === 0) return json;
  const kept = Object.entries(json).flatMap(([name, value]): [string, Json][] => {
    const path = [...keys, name];
    const shown = typeof value === "string" ? value : "";
    const isScalar = typeof value === "number" || value === null;
    if (!(
      (typeof value === "string" || isScalar) &&
      isSecretField({ name, value: shown }, found)
    )) {
      const rest = withoutSecrets(value, path, found);
      return rest === undefined ? [] : [[name, rest]];
    }
    const place = keys.length > 0 || !name ? { name: pointerTo(path), pointer: true } : { name };
    if (!found.inputs.some((input) => input.in === "body" && input.name === place.name)) {
      found.inputs.push({
        in: "body",
        ...place,
        secret: path.filter((key) => key !== "*").join(" ") || "key",
        shown,
      });
    }
    return [];
  });
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

function isSecretField(
  field: Pair,
  { secrets, setsPassword }: Found,
  looksInside = false,
): boolean {
  if (!setsPassword || kindOfName(field.name) !== "password")
    return isSecret(field, secrets, "body") || (looksInside && secrets.findIn(field.value));
  secrets.add(field.value);
  return false;
}

function readForm(fields: FormField[], multipart: boolean, found: Found): Body {
  const { inputs } = found;
  for (const [field, repeats] of distinct(fields)) {
    const { name, description, contentType } = field;
    const file = { type: "string", format: "binary" };
    if (field.isFile) {
      const schema = repeats.length > 1 ? { type: "array", items: file } : file;
      inputs.push({ in: "body", name, description, contentType, schema, required: true });
    } else if (isSecretField(field, found, true))
      inputs.push({ in: "body", name, secret: name, shown: field.value });
    else {
      const json = contentType && isJsonType(contentType) ? jsonIn(field.value) : undefined;
      const typed =
        json === undefined
          ? typedText(field, repeats)
          : { schema: schemaOfExample(json), sample: field.isOff ? undefined : json };
      inputs.push({ in: "body", name, description, contentType, ...typed });
    }
  }
  return { type: multipart ? "multipart/form-data" : FORM_TYPE, required: true };
}

/** The parts of a multipart body that a browser copied whole. */
function partsIn(text: string): FormField[] {
  const [boundary = ""] = /^--\S+/m.exec(text) ?? [];
  return `\n${text}`.split(`\n${boundary}`).flatMap((part) => {
    const [, head = "", value = ""] = /^(.*?)(?:\r?\n\r?\n(.*?))?\r?$/s.exec(part) ?? [];
    const name = /form-data;\s*name="([^"]*)"/i.exec(head)?.[1];
    const contentType = /^content-type:\s*(.+)/im.exec(head)?.[1];
    return name ? { name, value, isFile: /;\s*filename=/i.test(head), contentType } : [];
  });
}
