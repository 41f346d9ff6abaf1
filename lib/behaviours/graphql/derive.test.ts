import fc from "fast-check";
import { getNamedType, isLeafType } from "graphql";
import { expect, test } from "vitest";
import { check } from "../../check/check.ts";
import { followEdit } from "../../edit/follow/follow.ts";
import { newTool } from "../../edit/items.ts";
import { setAt } from "../../edit/paths.ts";
import { listedTool } from "../../emit/registrations/listing.ts";
import { readOperation } from "../../graphql/operation.ts";
import { returnablesOf, rootFieldsOf, withReturned } from "../../graphql/returned.ts";
import { operationFor } from "../../graphql/root-fields.ts";
import { usableSchema } from "../../graphql/schema.ts";
import { saveProject } from "../../project/format/save.ts";
import { readProject } from "../../project/load/load.ts";
import { emptyProject } from "../../project/starters/empty.ts";
import { TRACKER_SCHEMA } from "../../testing/services/graphql.ts";
import { withBehaviour } from "../edits.ts";
import { convertToOwnCode } from "../http/convert.ts";
import { servedTools } from "../served.ts";
import { withDerived } from "./derive.ts";
import { listedPaths, withListed } from "./listed.ts";
import { sampleAnswer } from "./sample.ts";
import { describeEffects, withSchema } from "./schema-change.ts";
import { withPrunedSchemas } from "./share.ts";

const set = (project, path, value) => followEdit(project, setAt(project, path, value));
const choose = (project, behaviour) =>
  followEdit(project, withBehaviour(project, "tools", 0, behaviour));
const giveSchema = (project, sdl) =>
  followEdit(project, withSchema(project, project.apis[0].id, sdl));
const write = (project, text) => set(project, ["tools", 0, "graphql", "operation"], text);

const empty = emptyProject("tracker-mcp-server");
const started = { ...empty, tools: [{ ...newTool(empty), name: "tracker_try" }] };
const bare = choose(started, "graphql");
const tracker = giveSchema(bare, TRACKER_SCHEMA);

const listed = (project) => listedTool(servedTools(project)[0], []);
const problems = (project) => check(project).filter(({ code }) => code.startsWith("graphql"));
const ISSUE = "query Issue($id: ID!) { issue(id: $id) { title points } }";

test("looking at the behaviour changes nothing", () => {
  expect(JSON.parse(saveProject(choose(bare, "code")))).toEqual(JSON.parse(saveProject(started)));
});

test("variables give the input, with what the schema says of them", () => {
  const project = write(
    tracker,
    `mutation ($input: IssueInput!,
      # Whether to tell who has it.
      $who: Boolean! = true) { issueCreate(input: $input) { issue { assignee @include(if: $who) { name } } } }`,
  );
  expect(listed(project).inputSchema).toMatchObject({
    required: ["input"],
    properties: {
      who: { type: "boolean", default: true, description: "Whether to tell who has it." },
      input: {
        required: ["title"],
        properties: {
          title: { type: "string", description: "A short summary." },
          state: { anyOf: [{ enum: ["OPEN", "CLOSED"] }, { type: "null" }], default: "OPEN" },
          budget: { type: ["string", "null"] },
        },
      },
    },
  });
  expect(project.tools[0].annotations).toMatchObject({ readOnly: false });
  const priced = set(
    project,
    ["apis", 0, "graphql", "scalars"],
    [{ name: "Money", form: "number" }],
  );
  expect(listed(priced).inputSchema).toMatchObject({
    properties: { input: { properties: { budget: { type: ["number", "null"] } } } },
  });
  expect(readProject(saveProject(priced))).toEqual({ ok: true, value: priced });
});

test("the selection gives the output: aliases, fragments and unions", () => {
  const project = write(
    tracker,
    `{ hits: search(text: "a") { __typename ...Told ... on User { who: name } } }
     fragment Told on Issue { title state }`,
  );
  const { output, annotations } = project.tools[0];
  const kind = (name) => ({ name: "__typename", schema: { values: [name] } });
  const title = { name: "title", schema: { description: "What the issue is about." } };
  const options = [
    { fields: [kind("Issue"), title, { name: "state" }] },
    { fields: [kind("User"), { name: "who" }] },
  ];
  expect(output.fields).toMatchObject([{ name: "hits", schema: { items: { options } } }]);
  expect(annotations).toMatchObject({ readOnly: true, destructive: false });
  expect(sampleAnswer(project.tools[0], project.apis)).toEqual({
    data: { hits: [{ __typename: "Issue", title: expect.any(String), state: "OPEN" }] },
  });
});

test("a converted operation keeps its sample reply, and other code gets none of it", () => {
  const project = write(tracker, ISSUE);
  const sampleIn = ({ tools, apis }) => sampleAnswer(tools[0], apis);
  const converted = convertToOwnCode(project, project.tools[0].id).value;
  expect(sampleIn(converted)).toEqual({ data: { issue: { title: "sample", points: 1 } } });
  expect(sampleIn(choose(project, "code"))).toBeUndefined();
  expect(sampleIn(choose(converted, "http"))).toBeUndefined();
});

test("without a schema, the declarations give what they can", () => {
  const text =
    "query ($ids: [ID!]!, $n: Int = 3, $f: AFilter) { a(ids: $ids, n: $n, f: $f) { b } }";
  const project = write(bare, text);
  expect(listed(project).inputSchema).toMatchObject({
    required: ["ids"],
    properties: {
      ids: { items: { type: "string" } },
      n: { default: 3 },
      f: { anyOf: [{ type: "object" }, {}] },
    },
  });
  expect(project.tools[0].output).toBeUndefined();
});

test.each([
  ["{ viewer {\n nme } }", /^Line 2 of the operation: .*Did you mean "name"/],
  ["\nsubscription { issueChanged { id } }", /^Line 2 .*subscription/],
  ["query A { viewer { id } }\nquery A { viewer { id } }", /^Line 2 .*second operation/],
  ["{ viewer {\n\n ...Gone } }", /^Line 3 .*Unknown fragment "Gone"/],
  ["{ viewer { id ", /^Line 1 .*Syntax Error/],
  ["{ a".repeat(20_000), /nested too deeply/],
])("a faulty operation is an error with its line, and keeps the input (%#)", (text, message) => {
  const good = write(tracker, ISSUE);
  const project = write(good, text);
  expect(problems(project)).toMatchObject([
    { severity: "error", message: expect.stringMatching(message) },
  ]);
  expect(project.tools[0].input).toBe(good.tools[0].input);
});

test("an operation that was changed by hand has a fix for its input", () => {
  const project = setAt(tracker, ["tools", 0, "graphql", "operation"], ISSUE.replace("points", ""));
  const [{ fix, severity }] = problems(project);
  expect(severity).toBe("error");
  expect(problems(set(project, fix.edits[0].path, fix.edits[0].value))).toEqual([]);
});

test("a newer schema names the tools that it breaks, and those with something deprecated", () => {
  const project = write(tracker, ISSUE);
  const effects = (sdl) => describeEffects(project, giveSchema(project, sdl));
  expect(effects(TRACKER_SCHEMA.replace("points:", "estimate:"))).toEqual([
    "It breaks tracker_try.",
  ]);
  expect(effects(`${TRACKER_SCHEMA} `)).toEqual(["It deprecates something in tracker_try."]);
});

const many = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join("\n");
const WIDE = `
input Comparator { eq: String in: [String!] }
${many(40, (type) => `input Filter${type} { ${many(60, (at) => `"The field number ${at}." field${at}: ${at % 2 ? "Comparator" : `Filter${(type + at + 1) % 40}`}`)} }`)}
type Row { ${many(200, (at) => `"The column number ${at}." column${at}: String`)} next: Row }
${many(300, (at) => `"Never used." type Other${at} { a: Int }`)}
type Query { rows(filter: Filter0): [Row] }`;
const wide = write(
  giveSchema(bare, WIDE),
  `query ($filter: Filter0) { rows(filter: $filter) { ${many(200, (at) => `column${at}`)} } }`,
);

test("a huge input lists under 5 kB, names its fields, and lists those that the owner picks", () => {
  const entry = JSON.stringify(listed(wide));
  expect(entry.length).toBeLessThan(5_000);
  expect(entry).toContain("field59");
  expect(wide.tools[0].input.fields[0].schema).toMatchObject({ unknownKeys: "open" });

  const pick = (project, path, on) =>
    set(project, ["tools", 0, "graphql", "listed"], withListed(project.tools[0], path, on));
  const picked = pick(wide, "filter.field2.field1.eq", true);
  expect(listedPaths(picked.tools[0].input).at(-1)).toBe("filter.field2.field1.eq");
  expect(listedPaths(pick(picked, "filter.field2", false).tools[0].input)).toEqual(["filter"]);
});

test("fragments that double at each level stay quick and small", () => {
  const levels = many(
    11,
    (at) => `fragment F${at} on Row { a: next { ...F${at + 1} } b: next { ...F${at + 1} } }`,
  );
  const project = write(wide, `{ rows { ...F0 } } ${levels} fragment F11 on Row { column0 }`);
  expect(problems(project)).toEqual([]);
  expect(JSON.stringify(listed(project)).length).toBeLessThan(5_000);
});

test.each([
  wide,
  write(tracker, '{ search(text: "a") { ... on Node { id } ... on Issue { title } } }'),
])("the part of a schema that a link holds derives the same tool (%#)", (project) => {
  const { apis, tools } = withPrunedSchemas(project);
  expect(apis[0].graphql.schema).not.toMatch(/Other1|Mutation|column number/);
  expect(problems({ ...project, apis })).toEqual([]);
  expect(withDerived(tools[0], apis[0])).toEqual(tools[0]);
});

test("a link drops only the comments that repeat the schema", () => {
  const text =
    "query (\n# Such as ENG-42.\n$id: ID!) { issue(id: $id) {\n# Mine.\n# What the issue is about.\ntitle } }";
  const [{ graphql }] = withPrunedSchemas(write(tracker, text)).tools;
  expect(graphql.operation).toBe(text.replace("# What the issue is about.\n", ""));
});

test("whatever is ticked of a root field gives a valid operation", () => {
  const schema = usableSchema(TRACKER_SCHEMA);
  const tick = fc.record({
    steps: fc.array(fc.nat(), { minLength: 1, maxLength: 4 }),
    on: fc.boolean(),
  });
  const property = fc.property(
    fc.constantFrom(...rootFieldsOf(schema).values()),
    fc.array(tick, { maxLength: 12 }),
    (root, ticks) => {
      const rootType = getNamedType(root.field.type);
      const paths = ticks.reduce((all, { steps, on }) => {
        let type = rootType;
        const keys = steps.flatMap((step) => {
          if (isLeafType(type)) return [];
          const choices = returnablesOf(schema, type);
          const chosen = choices[step % choices.length];
          type = chosen.type;
          return chosen.key;
        });
        return withReturned(schema, rootType, all, keys.join("."), on);
      }, []);
      const { faults, deprecations } = readOperation(operationFor(schema, root, paths), schema);
      expect([...faults, ...deprecations].map(({ message }) => message)).toEqual([]);
    },
  );
  fc.assert(property, { seed: 19, numRuns: 200 });
});

test("an input that was made by hand lends its rules to a variable, and comes back with its behaviour", () => {
  const id = { type: "string", pattern: "^ENG-", description: "Ours start with ENG." };
  const fields = [
    { id: "a", name: "id", schema: id },
    { id: "b", name: "verbose", schema: { type: "boolean" } },
  ];
  const own = { input: { type: "object", fields }, output: { type: "object", fields } };
  const handMade = { ...started, tools: [{ ...started.tools[0], ...own }] };
  const chosen = giveSchema(choose(handMade, "graphql"), TRACKER_SCHEMA);
  const written = write(write(chosen, "{ viewer { id } }"), ISSUE);
  const stored = readProject(saveProject(written)).value;
  expect(listed(stored).inputSchema.properties).toEqual({ id });
  const commented = write(stored, ISSUE.replace("$id:", "\n# Any key.\n$id:"));
  expect(listed(commented).inputSchema.properties.id.description).toBe("Any key.");

  const back = choose(stored, "code");
  expect(back.tools[0]).toMatchObject(own);
  const again = choose(back, "graphql");
  expect(listed(again)).toEqual(listed(stored));
  expect(check(again)).toEqual(check(stored));
});

test("a connection inside a list is not paged, as each item has a cursor of its own", () => {
  const comments = "comments(after: $after) { edges { node { id } } pageInfo { endCursor } }";
  const inputsOf = (selection) =>
    Object.keys(
      listed(write(tracker, `query ($after: String) { ${selection} }`)).inputSchema.properties,
    );
  expect(inputsOf(`issue(id: 1) { ${comments} }`)).toContain("max_items");
  expect(inputsOf(`search(text: "a") { ... on Issue { ${comments} } }`)).toEqual(["after"]);
});

test("an amount of money is returned as a plain field is", () => {
  const schema = usableSchema(`type Query { cart: Cart } type Cart { id: ID cost: Cost }
    type Cost { isEstimate: Boolean total: Money } type Money { amount: Float currency: String }`);
  expect(withReturned(schema, schema.getType("Cart"), [], "cost", true)).toEqual([
    "cost.isEstimate",
    "cost.total.amount",
    "cost.total.currency",
  ]);
});

test("a fixed value for no variable is named in its warning", () => {
  const row = { id: "r", in: "body", name: "team", value: "ENG" };
  const project = set(write(tracker, ISSUE), ["tools", 0, "request", "parameters"], [row]);
  const { message } = check(project).find(({ code }) => code === "parameter-empty");
  expect(message).toContain('"team" is not sent');
});
