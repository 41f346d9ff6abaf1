import fc from "fast-check";
import { expect, test } from "vitest";
import { check } from "../../check/check.ts";
import { compile } from "../../compile.ts";
import { exampleProject } from "../../project/starters/example.ts";
import { readProject } from "../../project/load/load.ts";
import { saveProject } from "../../project/format/save.ts";
import { renamed } from "../../testing/edits.ts";
import { exampleWith, objectOf } from "../../testing/projects/trees.ts";
import { followEdit } from "../follow/follow.ts";
import { duplicate } from "../items.ts";
import { applyEdits, getAt, setAt } from "../paths.ts";

const text = { type: "string" };
const setting = (name) => ({ id: name, name, description: "", required: false, secret: false });
const reopened = (project) => readProject(saveProject(project)).value;

test("a fix that renames is followed as typing is", () => {
  const code = (read) => `export default (input) => "Hello " + input${read};`;
  const project = exampleWith({
    input: objectOf({ "first-name": text }),
    code: code('["first-name"]'),
  });
  const { fix } = check(project).find(({ code }) => code === "input-key");
  expect(followEdit(project, applyEdits(project, fix.edits)).tools[0].code).toBe(
    code('["first_name"]'),
  );
});

const TYPES = 'import type { Context } from "../../runtime/context.js";\n';

// In each, @ stands where the name follows the rename, and "theme" where it must stay.
const settingCode = [
  `export default (user, context) => [context.settings.@, user.settings.theme, "see settings.theme"];`,
  `export default (_, context) => { const { @ } = context.settings; return @; }; // settings.theme`,
  `export default (_, { settings }) => [settings?.["@"], rows.map(({ settings }) => settings.theme)];`,
  `export default (_, { settings: { @: look = "" } }) => ({ theme: look });`,
  `export default (_, c) => { const all = c.settings; return all.@! ?? process.env.@; };`,
  `const look = (c) => c.settings.@;\nexport default (_, context) => look(context);`,
  `const look = (c) => c.settings.theme;\nexport default (user, context) => [look(user)];`,
  `${TYPES}export const a = (c: Context, s: Context["settings"], u: User) => [c.settings.@, s.@, u.settings.theme];`,
  `export default (_, context) => other.send({ baseUrl: "theme" }, requireSetting(context, "theme"));`,
];

test.each(settingCode)("a renamed setting: %s", (template) => {
  const [code, expected] = ["theme", "skin"].map((name) => template.replaceAll("@", name));
  const project = { ...exampleWith({ code }), settings: [setting("theme")] };
  expect(renamed(project, ["settings", 0], "skin").tools[0].code).toBe(expected);
});

test("a setting is followed into a list handler and a shared module", () => {
  const withName = (name) =>
    applyEdits(exampleProject, [
      { path: ["settings"], value: [{ ...setting(name), id: "s" }] },
      { path: ["resources", 1, "listCode"], value: `export default (c) => c.settings.${name};` },
      {
        path: ["modules", 0, "code"],
        value: `${TYPES}export const a = ({ settings }: Context) => settings.${name};
export default (_, user) => user.settings.A;`,
      },
    ]);
  expect(renamed(withName("A"), ["settings", 0], "B")).toEqual(withName("B"));
});

test("only real imports follow a module or a tool", () => {
  const code = (module, tool) => `import type { Output as Found } from "../../tools/${tool}.js";
import "./${tool}.js";
// import "../shared/orders.js"
type T = import('../shared/${module}.js').Order;
export default () => [import("../../handlers/shared/${module}.js"), 'from "../shared/orders.js"'];`;
  const project = setAt(exampleProject, ["tools", 1, "code"], code("orders", "orders_lookup"));
  const edited = renamed(renamed(project, ["modules", 0], "store"), ["tools", 0], "orders_find");
  expect(edited.tools[1].code).toBe(code("store", "orders_find"));
});

/** Two things of each kind, named `a` and `b`, and everything that uses them. */
function projectWith(kind, a, b) {
  const named = (items) => items.map((item, index) => ({ ...item, name: [a, b][index] }));
  const reads = (object) => `[${object}["${a}"], ${object}["${b}"]]`;
  if (kind === "module")
    return {
      ...exampleWith({ code: `import "../shared/${a}.js";\nimport "../shared/${b}.js";` }),
      modules: named(["1", "2"].map((id) => ({ id, code: "" }))),
    };
  if (kind === "setting")
    return {
      ...exampleWith({ code: `export default (_, c) => ${reads("c.settings")};` }),
      settings: named(["1", "2"].map(setting)),
    };
  if (kind === "field")
    return exampleWith({
      input: { type: "object", fields: named(["1", "2"].map((id) => ({ id, schema: text }))) },
      sample: { [a]: "1", [b]: "2" },
      code: `export default (input) => ${reads("input")};`,
    });
  return setAt(exampleProject, ["prompts", 0], {
    ...exampleProject.prompts[0],
    arguments: named(["1", "2"].map((id) => ({ id, description: "", required: true }))),
    messages: [{ id: "m", role: "user", text: `{{${a}}} and {{${b}}}` }],
  });
}

test.each([
  ["module", ["modules"]],
  ["setting", ["settings"]],
  ["field", ["tools", 0, "input", "fields"]],
  ["argument", ["prompts", 0, "arguments"]],
])("each %s keeps its references, whatever names it has on the way", (kind, list) => {
  const step = fc.tuple(fc.nat(1), fc.constantFrom("", "aa", "bb", "cc", "aa_2", "{"));
  const end = fc.shuffledSubarray(["aa", "bb", "cc"], { minLength: 2, maxLength: 2 });
  fc.assert(
    fc.property(fc.array(step), end, (steps, names) => {
      const edited = [...steps, ...names.entries()].reduce(
        (project, [index, name]) => reopened(renamed(project, [...list, index], name)),
        projectWith(kind, "aa", "bb"),
      );
      expect(edited).toEqual(reopened(projectWith(kind, ...names)));
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("a variable is followed through a URI that is half typed", () => {
  const edited = ["orders://{}", "orders://{", "orders://{id", "orders://{id}"].reduce(
    (project, uri) => renamed(project, ["resources", 1], uri, "uri"),
    exampleProject,
  );
  expect(edited).toEqual(renamed(exampleProject, ["resources", 1], "orders://{id}", "uri"));
  expect(edited.resources[1].code).toContain("findOrder(id)");
});

test.each([
  [["tools", 0], ["input", "fields", 0, "name"], "id"],
  [["resources", 1], ["uri"], "orders://{id}"],
  [["prompts", 0], ["arguments", 0, "name"], "id"],
])("an example of %j follows a renamed input", (item, field, value) => {
  const examples = [{ id: "e", name: "One", arguments: { orderId: "A-1001" }, result: {} }];
  const before = setAt(exampleProject, [...item, "examples"], examples);
  const after = followEdit(before, setAt(before, [...item, ...field], value));
  expect(getAt(after, [...item, "examples", 0, "arguments"])).toEqual({ id: "A-1001" });
});

const twice = (list) => setAt(exampleProject, [list], duplicate(exampleProject[list], 0, "_"));

test.each([
  ["tools", "name", exampleProject],
  ["resources", "uri", twice("resources")],
  ["prompts", "name", twice("prompts")],
  ["modules", "name", twice("modules")],
  ["settings", "name", { ...exampleProject, settings: ["A", "B"].map(setting) }],
])("in %s, a repeated %s is blamed on the item that was given it", (list, key, project) => {
  for (const [edited, other] of [
    [0, 1],
    [1, 0],
  ]) {
    const clash = reopened(renamed(project, [list, edited], project[list][other][key], key));
    const { errors, leftOut } = compile(clash);
    const repeats = errors.filter(({ code }) => code.startsWith("duplicate"));
    expect(repeats.map(({ path }) => path)).toEqual([[list, edited, key]]);
    expect(leftOut.map(({ id }) => id)).not.toContain(project[list][other].id);
    const alone = followEdit(clash, setAt(clash, [list, other], undefined));
    expect(saveProject(alone)).not.toMatch(/formerName|formerUri/);
  }
});
