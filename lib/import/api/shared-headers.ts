// Finds the required headers that are the same for every call, such as a tenant's id.
import { bindingKey } from "../../behaviours/http/bindings.ts";
import type { Binding, Tool } from "../../project/types.ts";
import { textOf } from "../../runtime/api/request/styles.ts";
import type { Schema } from "../../schema/types.ts";
import { isSecretVariable } from "../examples/secret-names.ts";
import type { Input, Operation } from "./description.ts";
import { wordsOf } from "./names.ts";
import type { Settings } from "./settings.ts";

const NEARLY_ALL = 0.9;
const FEWEST_OPERATIONS = 3;
/** An even spread of this many says enough about a large description. */
const MOST_READ = 200;

const NAME_OF_ONE_REQUEST =
  /idempot|repeatab|(request|req|message|msg|transaction|interaction|operation|call|event|reference|tracking) ?(id|uuid|key)|correlation|trace|span|nonce|date|time|expires|signature|digest|hash|checksum|md5|sha ?\d|hmac|dpop|etag|range|\b(sig|sign|ts|if|content|jws|action|target|sequence)\b/;
const ABOUT_ONE_REQUEST =
  /idempoten|signature|timestamp|nonce|\b(unique|new|different)\b.{0,40}\b(request|call)\b|\b(per|each|every)[- ](request|call)\b.{0,30}\b(unique|new|different)\b/i;

/** A binding to a new setting for each. `tools` are those that were selected from the operations. */
export function bindSharedHeaders(
  operations: Operation[],
  tools: Tool[],
  settings: Settings,
): Binding[] {
  const step = Math.ceil(operations.length / MOST_READ);
  const read = operations.filter((_, index) => index % step === 0).map(requiredHeadersOf);
  if (read.length < FEWEST_OPERATIONS) return [];
  const groups = new Map<string, Input[]>();
  for (const header of read.flat())
    groups.set(bindingKey(header), [...(groups.get(bindingKey(header)) ?? []), header]);

  return [...groups].flatMap(([key, uses]): Binding[] => {
    const { name, description = "" } = uses[0] as Input;
    if (uses.length < read.length * NEARLY_ALL) return [];
    const schemas = tools.flatMap((tool) => schemaSentAs(key, tool) ?? []);
    const [schema] = schemas;
    if (!schema || new Set(schemas.map(presetOf)).size > 1) return [];
    const about = `${description} ${schema.description ?? ""}`;
    const isTime = schema.type === "string" && /date|time/.test(schema.format ?? "");
    if (
      isTime ||
      NAME_OF_ONE_REQUEST.test(wordsOf(name).join(" ")) ||
      ABOUT_ONE_REQUEST.test(about)
    )
      return [];
    const preset = schema.default ?? schema.statedDefault;
    const choices = schema.type === "enum" ? ` One of ${schema.values.join(", ")}.` : "";
    const setting = settings.plain(name.replace(/^x-/i, ""), {
      description: `Sent as the header ${name}.${choices} ${schema.description ?? ""}`.trim(),
      required: preset === undefined,
      secret: preset === undefined && isSecretVariable(name),
      default: preset === undefined ? undefined : textOf(preset),
    });
    return [{ in: "header", name, setting }];
  });
}

function requiredHeadersOf(operation: Operation): Input[] {
  try {
    const { inputs } = operation.details(() => {});
    return inputs.filter((input) => input.in === "header" && input.required);
  } catch {
    // It is reported if it is selected.
    return [];
  }
}

function schemaSentAs(key: string, { input, request }: Tool): Schema | undefined {
  const row = request?.parameters.find((each) => bindingKey(each) === key);
  return input.fields.find(({ id }) => id === row?.input)?.schema;
}

/** What an operation says of the value, which must be the same in all. */
const presetOf = (schema: Schema): string =>
  JSON.stringify([schema.default ?? schema.statedDefault, schema.type === "enum" && schema.values]);
