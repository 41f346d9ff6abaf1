import { posix } from "node:path";
import { build } from "esbuild";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compile } from "../../compile.ts";
import { sdkTargets, targets } from "../../project/choices.ts";
import { exampleProject } from "../../project/starters/example.ts";
import { apiProject } from "../../testing/projects/api-project.ts";
import { codeTool } from "../../testing/projects/items.ts";
import { runtimeExports } from "../runtime-exports.generated.ts";

const HANDLER = "\nexport default () => 1;";

const modules = Object.entries({
  state:
    "export let count = 0; export type Shape = {}; export const { a, b: [c] } = { a: 1, b: [2] };",
  types:
    "export interface Row {} export namespace Only { export type T = 1 } export declare const ghost: 1;",
  all: 'export * from "./state.js"; export * from "./types.js"; export * from "./all.js";',
  other: "export const count = 1; export default 2;",
  both: 'export * from "./state.js"; export * from "./other.js";',
  passed:
    'import { Row } from "./types.js"; export { Row }; export { count as n } from "./state.js";',
}).map(([name, code]) => ({ id: name, name, code }));

const schemas = [
  { id: "money", name: "Money", schema: { type: "number" } },
  { id: "bad", name: "Bad", schema: { type: "string", pattern: "(" } },
];

const projectWith = (codes, target = "sdk-2", more = []) => ({
  ...exampleProject,
  server: { ...exampleProject.server, target },
  settings: apiProject.settings,
  apis: apiProject.apis,
  schemas,
  modules: [...exampleProject.modules, ...modules, ...more],
  tools: [
    ...exampleProject.tools,
    ...codes.map((code, index) => codeTool(`orders_t${index}`, "", { code })),
  ],
});

const errorsOf = (code) =>
  compile(projectWith([code])).errors.filter(({ path }) => path[0] === "tools");

/** Bundles the server as its own build does, with the files in memory and this project's packages. */
async function bundleErrors(project) {
  const files = new Map(compile(project).files.map((file) => [file.path, file]));
  const inMemory = {
    name: "in-memory",
    setup(bundler) {
      bundler.onResolve({ filter: /^\./ }, ({ path, importer, namespace, kind }) => {
        if (namespace !== "memory" && kind !== "entry-point") return undefined;
        const found = posix.join(posix.dirname(importer), path).replace(/\.js$/, ".ts");
        return files.has(found) ? { path: found, namespace: "memory" } : undefined;
      });
      bundler.onLoad({ filter: /./, namespace: "memory" }, ({ path }) => ({
        contents: files.get(path).text(),
        loader: "ts",
        resolveDir: import.meta.dirname,
      }));
    },
  };
  const { errors } = await build({
    entryPoints: ["./src/index.ts"],
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    external: ["@askrjs/*"],
    tsconfigRaw: { compilerOptions: { isolatedModules: true } },
    outdir: "dist",
    write: false,
    logLevel: "silent",
    plugins: [inMemory],
  }).catch((failure) => failure);
  return errors.map(({ text, location }) => `${text} in ${location?.file}: ${location?.lineText}`);
}

const faulty = {
  "assigns-constant": [
    "const n = 1; n = 2;",
    "const n = 1; function later() { n++; }",
    "const n = 1; [{ a: n = 1 }] = [{}];",
    "const n = 1; ({ ...n } = {});",
    "const n = 1; for (n of []);",
    "const n = 1; (n as number) ||= 2;",
    "class A { m() { A = null; } }",
    "for (const i = 0; i < 1; i++);",
    "const f = function self() { self = null; };",
    'import { count } from "../shared/state.js"; count += 1;',
    'import * as state from "../shared/state.js"; state.count = 1;',
    'import * as state from "../shared/state.js"; delete state["count"];',
  ],
  "common-js": [
    'const fs = require("fs");',
    'typeof require === "function" && require("nothing");',
    'import fs = require("fs"); fs;',
    "module.exports = {};",
    "exports.a = 1;",
    "console.log(__dirname);",
  ],
  "unresolved-import": [
    'import { readFile } from "fs/promise"; readFile;',
    'import "node:fs/promise";',
    'import "node:nothing";',
    'import "test";',
    'import { a } from "../../runtime/nothing.js"; a;',
    'import type { A } from "../../runtime/nothing.js";',
    'import { nothing } from "../../runtime/tool.js"; nothing;',
    'import { Context } from "../../runtime/context.js"; new Context();',
    'import tool from "../../runtime/tool.js"; tool;',
    'import { settings } from "../../settings.js"; settings;',
    'import { shop } from "../../apis/shop.js"; shop;',
    'import { a } from "../../schemas/Nothing.js"; a;',
    'import { badSchema } from "../../schemas/Bad.js"; badSchema;',
    'import { Money } from "../../schemas/Money.js"; Money;',
    'import { inputSchema } from "../../tools/orders_lookup.js"; inputSchema;',
    'import "../../tools/nothing.js";',
    'import { nothing } from "zod"; nothing;',
    'import "zod/nothing";',
    'import jose from "jose"; jose;',
    'import { Shape } from "../shared/state.js"; Shape;',
    'import { d } from "../shared/state.js"; d;',
    'import { Only } from "../shared/types.js"; Only;',
    'import { ghost } from "../shared/types.js"; ghost;',
    'import { nothing } from "../shared/all.js"; nothing;',
    'import { Row } from "../shared/passed.js"; Row;',
    'import { count } from "../shared/both.js"; count;',
    'import other from "../shared/both.js"; other;',
    'export { nothing } from "../shared/types.js";',
    'import z from "zod" with { type: "json" }; z;',
    "await import(`nothing`);",
    "await import(`./nowhere/${Date.now()}.js`);",
    'await import("./nowhere/" + Date.now());',
    'await import(Date.now() ? "nothing" : "zod");',
    'await import /* late */ ("nothing");',
  ],
  syntax: [
    "/(/.test('');",
    "let twice; let twice;",
    "const unset;",
    "{ namespace N {} }",
    'let z; import z from "zod";',
    "export const a = 1; export { a };",
    "class A { m(@d p) {} }",
  ],
};

const sound = [
  "const n = 1; { let n = 2; n = 3; }",
  "const n = 1; function f(n) { n = 2; } try {} catch (n) { n = 1; }",
  "const n = 1; function f() { n = 2; { var n; } }",
  "const n = { n: 1 }; n.n = 2; ({ n: n.n } = n); n: for (;;) break n;",
  "const n = 1; class A { n = 2; #n = n; m() { this.#n++; } constructor(private k = n) { k = 2; } }",
  "const n = 1; let m; ({ [n]: m = n } = {});",
  "enum E { A = 1, B = A } namespace N { export let v = 1; v++; }",
  'import { createRequire } from "node:module"; const require = createRequire(import.meta.url); require("fs");',
  'const here = typeof __dirname === "string" ? __dirname : ".";',
  "const of = { module: 1, require() {} }; of.require(); type T = typeof module;",
  'import { readFile } from "fs/promises"; import "node:test"; readFile;',
  'import { Context } from "../../runtime/context.js"; let context: Context;',
  'import { readEnv } from "../../runtime/environment.js"; readEnv;',
  'import { Money, moneySchema } from "../../schemas/Money.js"; moneySchema.parse(1) as Money;',
  'import { Input as Other } from "../../tools/orders_lookup.js"; let other: Other;',
  'import { shopApi } from "../../apis/shop.js"; shopApi;',
  'import z, { object, ZodRawShape } from "zod"; import "zod/v4/core"; object({} as ZodRawShape); z;',
  'import { a, c, count, Row } from "../shared/all.js"; [a, c, count] as Row;',
  'import { n } from "../shared/passed.js"; n;',
  'import * as state from "../shared/state.js"; state.a.b = 1;',
  "await import(process.env.PLUGIN);",
];

describe.each(Object.entries(faulty))("%s leaves one item out", (code, snippets) => {
  test.each(snippets)("%s", (snippet) => {
    const found = errorsOf(`\n\n${snippet}${HANDLER}`);
    expect(found).toMatchObject([{ code, path: ["tools", 2, "code"], at: { line: 3 } }]);
  });
});

test.each(sound)("no error: %s", (snippet) => expect(errorsOf(snippet + HANDLER)).toEqual([]));

test.each([
  "export default interface Handler {}",
  "type T = 1; export default T;",
  "type T = 1; export { T as default };",
  "export default { run() {} };",
  "const text = 'a'; export default text;",
  'export * from "../shared/other.js";',
])("no handler: %s", (code) =>
  expect(errorsOf(code)).toMatchObject([{ code: "no-default-export" }]),
);

test("a handler that is not written is a warning, and a blank one too", () => {
  const { problems, leftOut } = compile({ ...projectWith([undefined, " \n"]), schemas: [] });
  expect(problems.filter(({ code }) => code === "unwritten-handler")).toMatchObject([
    { severity: "warning", path: ["tools", 2, "code"] },
    { severity: "warning", path: ["tools", 3, "code"] },
  ]);
  expect(leftOut).toEqual([]);
});

test("an edit that leaves the stub's error in place is still unwritten", () => {
  const stub = compile(projectWith([undefined])).handlerOf("orders_t0").text;
  const codesOf = (code) =>
    compile(projectWith([code])).problems.filter(({ path }) => path[2] === "code");
  expect(codesOf(`${stub}\n`)).toMatchObject([{ code: "unwritten-handler" }]);
  expect(codesOf(stub.replace("// return", "return"))).toEqual([]);
});

test("a very long expression is checked without running out of stack", () => {
  expect(errorsOf(`const n = 1; n${".a".repeat(20_000)}; n = 2;${HANDLER}`)).toHaveLength(1);
});

test.each(targets)("on %s, every runtime value that check offers can be built", async (target) => {
  const codes = Object.entries(runtimeExports[target]).map(
    ([path, names]) =>
      `import { ${names.replaceAll(" ", ", ")} } from "../..${path.slice(3, -2)}js";
      export default () => [${names.replaceAll(" ", ", ")}];`,
  );
  const project = { ...projectWith(codes, target), schemas: [] };
  expect(compile(project).leftOut).toEqual([]);
  expect(await bundleErrors(project)).toEqual([]);
});

const name = fc.constantFrom("a", "b", "count", "Row", "Shape", "string", "settings", "require");
const from = fc.constantFrom(
  ...[...modules.map(({ name }) => name), "m0", "m1", "m2", "m3"].map(
    (each) => `../shared/${each}.js`,
  ),
  "zod",
  "node:fs",
  "../../runtime/environment.js",
  "../../schemas/Money.js",
);
const FORMS = `const X = 1;|let X = 1;|var X;|function X() {}|class X {}|class X { m() { Y = 1; } }|enum X { Y }
|const enum X { Y }|type X = Y;|interface X {}|namespace X { export const Y = 1; }|declare const X: 1;|using X = null;
|const { X, ...Y } = {};|X = 1;|X++;|[X] = [];|X.Y = 1;|X(Y);|for (X in {});|new X<Y>();|let v: typeof X;|@X class D {}`;
const TOP_FORMS = `import { X } from "F";|import { X as Y } from "F";|import X from "F";|import * as X from "F";
|import type { X } from "F";|import { type X } from "F";|import "F";|await import("F");|export { X };|export { X as Y };
|export { X } from "F";|export { X as Y } from "F";|export * from "F";|export * as X from "F";|export const X = 1;
|export type X = 1;|export function X() {}|export class X {}|export interface X {}|import X = Y.a;|export enum X {}`;
const WRAPPERS = [
  "S",
  "S",
  "{ S }",
  "(function (X) { S });",
  "(function X() { S });",
  "try {} catch (X) { S }",
];

const filled = (forms: string[]) =>
  fc
    .tuple(fc.constantFrom(...forms), name, name, from)
    .map(([form, X, Y, F]) => form.replace(/[XYF]/g, (blank) => ({ X, Y, F })[blank]));
const nested = fc
  .tuple(filled(WRAPPERS), fc.array(filled(FORMS.split("|")), { minLength: 1, maxLength: 2 }))
  .map(([wrapper, inside]) => wrapper.replace(/\bS\b/, inside.join(" ")));
const written = fc.constantFrom(...sound, ...Object.values(faulty).flat());
const source = fc
  .array(fc.oneof(filled(TOP_FORMS.split("|")), filled(TOP_FORMS.split("|")), nested, written), {
    maxLength: 3,
  })
  .map((statements) => statements.join("\n"));

test.each(sdkTargets)("on %s, whatever check passes, builds", async (target) => {
  let [passed, refused] = [0, 0];
  const several = (length) => fc.array(source, { minLength: length, maxLength: length });
  await fc.assert(
    fc.asyncProperty(several(150), several(4), async (codes, shared) => {
      const more = shared.map((code, index) => ({ id: `m${index}`, name: `m${index}`, code }));
      const project = projectWith(
        codes.map((code) => code + HANDLER),
        target,
        more,
      );
      const out = compile(project).leftOut.filter(({ list }) => list === "tools").length;
      [passed, refused] = [passed + codes.length - out, refused + out];
      expect(await bundleErrors(project)).toEqual([]);
    }),
    {
      seed: Number(process.env.SEED ?? 1),
      numRuns: Number(process.env.RUNS ?? 6),
      endOnFailure: true,
      unbiased: true,
    },
  );
  expect(Math.min(passed, refused)).toBeGreaterThan(200);
});
