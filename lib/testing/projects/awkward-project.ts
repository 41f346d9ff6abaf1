import fc from "fast-check";
import { sdkTargets, transports } from "../../project/choices.ts";
import { emptyProject } from "../../project/starters/empty.ts";
import type { Project, Prompt, Resource, Setting, Tool } from "../../project/types.ts";
import type { Field, ObjectSchema, Schema } from "../../schema/types.ts";

const PUNCTUATION = [
  '"',
  "'",
  "`",
  "${",
  "${x}",
  "$",
  "*/",
  "/*",
  "//",
  "\\",
  "\\u",
  "{{",
  "}}",
  "|",
  "#",
  "<b>",
  "</script>",
  "../",
  "%",
];
const SPACING = [" ", "\n", "\r\n", "\t", "\u2028", "\u202e", "\u0000", "\ud83d"];
const WORDS =
  `class default await new arguments __proto__ constructor toString z server handler context text uri
  Input con a.d 1st Order order 注文 заказ é 😀`.split(/\s+/);

const word = fc.constantFrom(...WORDS);

/** Text that breaks careless quoting in some language. */
export const awkwardText = fc.oneof(
  word,
  fc
    .array(fc.constantFrom(...PUNCTUATION, ...SPACING, ...WORDS), { maxLength: 6 })
    .map((parts) => parts.join("")),
);

const withIds = <Item>(
  prefix: string,
  item: fc.Arbitrary<Item>,
  maxLength: number,
): fc.Arbitrary<(Item & { id: string })[]> =>
  fc
    .array(item, { maxLength, size: "max" })
    .map((items) => items.map((entry, index) => ({ ...entry, id: `${prefix}${index}` })));

const record = <Shape>(shape: {
  [Key in keyof Shape]: fc.Arbitrary<Shape[Key]>;
}): fc.Arbitrary<Shape> => fc.record(shape, { noNullPrototype: true }) as fc.Arbitrary<Shape>;

const just = <const Value>(value: Value): fc.Arbitrary<Value> => fc.constant(value);

const leaf: fc.Arbitrary<Schema> = fc.oneof(
  record({
    type: just("string"),
    description: awkwardText,
    default: fc.option(awkwardText, { nil: undefined, freq: 2 }),
  }),
  record({
    type: just("enum"),
    description: awkwardText,
    values: fc.uniqueArray(awkwardText, { minLength: 1, maxLength: 3 }),
  }),
);

const objectOf = (schema: fc.Arbitrary<Schema>): fc.Arbitrary<ObjectSchema> =>
  record({
    type: just("object"),
    fields: withIds<Omit<Field, "id">>(
      "field",
      record({ name: awkwardText, optional: fc.boolean(), schema }),
      3,
    ),
  });

const described = {
  name: awkwardText,
  title: awkwardText,
  description: awkwardText,
  scopes: fc.array(fc.constantFrom("a:b", "'", "`", "${x}", "*/", "|", "</script>"), {
    maxLength: 2,
  }),
};

const suggestions = fc.array(awkwardText, { maxLength: 2 });

/** Text that mentions some of the names as placeholders. */
const mentioning = (names: string[]): fc.Arbitrary<string> =>
  fc
    .array(fc.oneof(awkwardText, fc.constantFrom("", ...names.map((name) => `{{${name}}}`))), {
      maxLength: 4,
    })
    .map((parts) => parts.join(""));

const tool = record<Omit<Tool, "id">>({
  ...described,
  annotations: record({
    readOnly: fc.boolean(),
    destructive: fc.boolean(),
    idempotent: fc.boolean(),
    openWorld: fc.boolean(),
  }),
  input: objectOf(fc.oneof(leaf, objectOf(leaf))),
  behaviour: fc.constantFrom("code", "fixed"),
  reply: awkwardText,
});

const resource = fc.uniqueArray(word, { maxLength: 2 }).chain((variables) =>
  record<Omit<Resource, "id">>({
    ...described,
    uri: fc
      .tuple(fc.nat(), awkwardText)
      .map(([scheme, path]) =>
        [`s${scheme}://host/${path}`, ...variables.map((name) => `{${name}}`)].join("/"),
      ),
    mimeType: awkwardText,
    behaviour: fc.constantFrom("code", "fixed"),
    text: mentioning(variables),
    browsable: fc.boolean(),
    suggestions: suggestions.map((values) => variables.map((variable) => ({ variable, values }))),
    completable: fc.boolean(),
  }),
);

const prompt = withIds(
  "argument",
  record({ name: awkwardText, description: awkwardText, required: fc.boolean(), suggestions }),
  3,
).chain((args) =>
  record<Omit<Prompt, "id">>({
    ...described,
    arguments: fc.constant(args),
    behaviour: fc.constantFrom("code", "messages"),
    messages: withIds(
      "message",
      record({
        role: fc.constantFrom("user", "assistant"),
        text: mentioning(args.map(({ name }) => name)),
      }),
      2,
    ),
  }),
);

const setting = record<Omit<Setting, "id">>({
  name: awkwardText,
  description: awkwardText,
  required: fc.boolean(),
  secret: fc.boolean(),
  default: awkwardText,
});

/** A project with awkward text in every field, and up to `size` items in each list. */
export function awkwardProject(size: number): fc.Arbitrary<Project> {
  return record({
    server: record({
      name: awkwardText,
      version: awkwardText,
      description: awkwardText,
      instructions: awkwardText,
      target: fc.constantFrom(...sdkTargets),
      transport: fc.constantFrom(...transports),
    }),
    settings: withIds("setting", setting, size),
    tools: withIds("tool", tool, size),
    resources: withIds("resource", resource, size),
    prompts: withIds("prompt", prompt, size),
    schemas: withIds("schema", record({ name: awkwardText, schema: objectOf(leaf) }), size),
    modules: withIds(
      "module",
      record({ name: awkwardText, code: just("export const value = 1;\n") }),
      3,
    ),
  }).map((parts) => {
    // Over HTTP, whatever has a scope would be hidden from a client that does not sign in.
    const open = <Item>(items: Item[]): Item[] =>
      parts.server.transport === "stdio" ? items : items.map((item) => ({ ...item, scopes: [] }));
    const { tools, resources, prompts } = parts;
    return {
      ...emptyProject(),
      ...parts,
      tools: open(tools),
      resources: open(resources),
      prompts: open(prompts),
    };
  });
}
