import { expect, test } from "vitest";
import { compile } from "../../compile.ts";
import { exampleProject } from "../../project/starters/example.ts";
import { onAskr } from "../../testing/askr.ts";
import { changed } from "../../testing/projects/designs.ts";
import { handlerCode } from "../../testing/projects/items.ts";

const codesOf = (project) => compile(project).problems.map(({ code }) => code);
const withCode = (body) => (p) => (p.tools[0].code = handlerCode(body));

test("the example has no problems on Askr", () => {
  expect(codesOf(onAskr(exampleProject))).toEqual([]);
});

test.each([
  ["askr-confirm", (p) => (p.tools[1].confirm = true), ["orders_refund"]],
  ...["{+orderId}", "x{/orderId}", "x{.orderId}", "x{?orderId}"].map((expression) => [
    "askr-template",
    (p) => (p.resources[1].uri = `orders://${expression}`),
    ["order"],
  ]),
  ["askr-progress", withCode("await context.progress(1);"), []],
  ["askr-page-size", (p) => (p.server.pageSize = 1), []],
  ["deploy-unavailable", (p) => (p.server.deploy = { worker: true }), []],
])("%s is raised on Askr alone (%#)", (code, change, leftOut) => {
  const project = changed(exampleProject, change);
  expect(codesOf(project)).not.toContain(code);
  expect(codesOf(onAskr(project))).toEqual([code]);
  expect(compile(onAskr(project)).leftOut.map(({ name }) => name)).toEqual(leftOut);
});

test("a stateful server reports progress and announces lists, but not single resources", () => {
  const stateful = changed(onAskr(exampleProject), (p) => (p.server.stateful = true));
  const heard = 'await context.progress(1); context.announce({ list: "tools" });';
  expect(codesOf(changed(stateful, withCode(heard)))).toEqual([]);
  const unheard = 'context.announce({ resource: "orders://A" });';
  expect(codesOf(changed(stateful, withCode(unheard)))).toEqual(["askr-subscriptions"]);
});
