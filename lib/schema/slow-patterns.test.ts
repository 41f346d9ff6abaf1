import fc from "fast-check";
import { expect, test } from "vitest";
import { compile } from "../compile.ts";
import { emptyProject } from "../project/starters/empty.ts";
import { linearTest } from "../runtime/schema/linear.ts";
import { connect, textOf } from "../testing/connect.ts";
import { codeTool, fields } from "../testing/projects/items.ts";
import { buildProject } from "../testing/workspace.ts";
import { fromJsonSchema } from "./from-json-schema/from-json-schema.ts";
import { engineFor } from "./slow-patterns.ts";
import { validateValue } from "./validate.ts";

const WORDS = String.raw`^([a-zA-Z0-9]+\s?)*$`;
const HOPELESS = String.raw`^(\w+\s?)*\1$`;
const SENTENCE = "The quick brown fox jumps over the lazy dog and then over another one at noon.";

test.each([
  [String.raw`^[a-z]{2}-\d+$`, "native"],
  [String.raw`^(?=.*[a-z])(?=.*\d).{8,}$`, "native"],
  [String.raw`^(\w)\1$`, "native"],
  [String.raw`\{user_question\}`, "native"],
  [String.raw`https://example\.com/orders/\d+`, "native"],
  [WORDS, "linear"],
  [String.raw`^[a-z]*[a-z]*$`, "linear"],
  [String.raw`^a|[a-z]+$`, "linear"],
  [String.raw`\s+$`, "linear"],
  [String.raw`^(?=.{1,255}$)([a-z0-9]+-?)+$`, "linear"],
  [String.raw`^(\p{Script=Greek}+ ?)*$`, "linear"],
  [HOPELESS, "timed"],
  [String.raw`^arn:.{1,2000}:.{1,2000}$`, "timed"],
  [String.raw`^(?<a>\w+\s?)*\k<a>$`, "timed"],
  [String.raw`^(?!-)(\w+-?)+(?<!-)$`, "timed"],
])("%s runs on the engine %s", (pattern, engine) => {
  expect(engineFor(pattern)).toBe(engine);
});

test("the linear engine gives JavaScript's verdict", () => {
  const atoms = String.raw`a b . \s \d \W [^a] [a-b|(] \. \( 😀 \uD83D\uDE00 \u{1F600} \x61 \p{L} \cJ`;
  const repeat = fc.constantFrom("", "", "*", "+", "?", "{2}", "{1,2}?");
  const patterns = (looks) =>
    fc.letrec((tie) => ({
      all: fc.array(tie("part"), { maxLength: 4 }).map((parts) => parts.join("")),
      part: fc.oneof(
        { maxDepth: 3 },
        fc.tuple(fc.constantFrom(...atoms.split(" ")), repeat).map((parts) => parts.join("")),
        fc.constantFrom("^", "$", "|", "\\b"),
        fc.tuple(tie("all"), repeat).map(([inner, times]) => `(${String(inner)})${times}`),
        fc
          .tuple(fc.constantFrom(...looks), tie("all"))
          .map(([look, inner]) => `${look}${String(inner)})`),
      ),
    })).all;
  const unit = fc.constantFrom(..."ab1 .(|\n\r\u00a0é".split(""));
  const texts = fc.array(fc.string({ unit, maxLength: 5 }), { minLength: 10 });
  const sources = fc.oneof(patterns(["(?=", "(?!"]), patterns(["(?<=", "(?<!"]));
  fc.assert(
    fc.property(sources, texts, (source, given) => {
      const pattern = new RegExp(source, "u");
      expect(given.map(linearTest(pattern))).toEqual(given.map((text) => pattern.test(text)));
    }),
    { seed: 1, numRuns: 500 },
  );
  expect(["😀a", "a😀"].map(linearTest(/^(?!a)\uD83D\uDE00+.$/u))).toEqual([true, false]);
});

test.each([
  { type: "string", pattern: WORDS },
  { type: "raw", jsonSchema: { not: { not: { pattern: WORDS } } } },
])("a slow pattern is still enforced in a $type node", (schema) => {
  expect(validateValue(SENTENCE, schema, [])).toHaveLength(1);
  expect(validateValue(SENTENCE.slice(0, -1), schema, [])).toEqual([]);
});

function compiled(title) {
  const tools = [codeTool("one", "", { input: fields({ title }) })];
  const { problems, files } = compile({ ...emptyProject("one"), tools });
  return {
    errors: problems.map(({ code }) => code).filter((code) => /pattern|default/.test(code)),
    usesRe2: files.some((file) => file.path === "package.json" && file.text().includes("re2js")),
  };
}

test("only a project with a slow pattern gets the engine, and no default hangs the check", () => {
  const text = (pattern, rest) => ({ type: "string", pattern, ...rest });
  expect(compiled(text("^[a-z]+$"))).toEqual({ errors: [], usesRe2: false });
  expect(compiled(text(WORDS))).toEqual({ errors: [], usesRe2: true });
  expect(compiled(text(WORDS, { default: SENTENCE })).errors).toEqual(["default-invalid"]);
  expect(compiled(text(HOPELESS, { default: SENTENCE })).errors).toEqual([]);
  const keys = { type: "raw", jsonSchema: { patternProperties: { [WORDS]: false } } };
  expect(compiled({ ...keys, default: { [SENTENCE]: 1 } }).errors).toEqual([]);
});

test("an import keeps a pattern that needs a time limit", () => {
  const { schema, notes } = fromJsonSchema({ type: "string", pattern: HOPELESS });
  expect([schema, notes]).toEqual([{ type: "string", pattern: HOPELESS }, []]);
});

test("a server enforces a pattern that RE2 cannot run, and gives up on a slow text", async () => {
  const input = fields({
    "titles?": { type: "array", items: { type: "string", pattern: HOPELESS } },
    "labels?": { type: "raw", jsonSchema: { patternProperties: { [WORDS]: { type: "number" } } } },
  });
  const tools = [codeTool("one", 'return "ran";', { input })];
  await using built = await buildProject({ ...emptyProject("one"), tools });
  await using running = await connect(built.dir);
  const call = async (given) =>
    textOf(await running.client.callTool({ name: "one", arguments: given }));
  expect(await call({ titles: ["no."] })).toContain("must match pattern");
  expect(await call({ labels: { size: "large" } })).toContain('Expected "number"');
  expect(await call({ titles: ["byebye"], labels: { size: 1 } })).toBe("ran");
  expect(await call({ titles: Array(1_000).fill(SENTENCE) })).toContain("took too long");
  expect(await call({ labels: { [SENTENCE]: 1 } })).toContain("took too long");
});
