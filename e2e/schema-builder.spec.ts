import { readFileSync } from "node:fs";
import { exampleWith, objectOf } from "../lib/testing/projects/trees.ts";
import {
  button,
  expect,
  expectAccessible,
  field,
  openProjectFile,
  region,
  saveProjectFile,
  select,
  test,
} from "./workbench.ts";

const text = { type: "string" };
const saved = async (page) => JSON.parse(readFileSync(await saveProjectFile(page), "utf8"));
const row = (scope, name) => scope.getByRole("group", { name: `field ${name}`, exact: true });
const handle = (scope, name) => scope.getByRole("button", { name: new RegExp(`^Move ${name},`) });

async function openTool(page, tool, schemas = []) {
  await page.goto("./");
  await openProjectFile(
    page,
    exampleWith({ behaviour: "fixed", output: undefined, ...tool }, schemas),
  );
  await page.getByText("Opened mcp-project.json").waitFor();
  const tab = page.getByRole("tab", { name: "Outline" });
  if (await tab.isVisible()) await tab.click();
  await select(page, "orders_lookup");
  return region(page, "Input");
}

async function act(scope, action) {
  await scope
    .getByRole("button", { name: /^Actions for this/ })
    .first()
    .click();
  await scope.getByRole("menuitem", { name: action }).click();
}

/** The Zod view, without its layout. */
const expectZod = (scope, source) =>
  expect
    .poll(async () =>
      (await scope.locator("pre").first().textContent()).replace(/\s|,(?=\s*[\]})])/g, ""),
    )
    .toBe(source.replace(/\s/g, ""));

test("fields are added, reordered and nested by keyboard alone", async ({ page }) => {
  const input = await openTool(page, { input: objectOf({ box: objectOf({}), a: text }) });
  await field(row(input, "a"), "Field name").press("Enter");
  await expect(field(row(input, "field"), "Field name")).toBeFocused();
  await page.keyboard.type("b");
  await page.keyboard.press("Alt+ArrowUp");
  await expect(handle(input, "b")).toHaveAccessibleName("Move b, 2 of 3");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("ArrowRight");
  await expect(handle(row(input, "box"), "b")).toBeFocused();
  await expectZod(input, "z.object({ box: z.object({ b: z.string() }), a: z.string() })");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowDown");
  await expectZod(input, "z.object({ box: z.object({}), a: z.string(), b: z.string() })");

  // The types that the arrows pass through take nothing away.
  await page.keyboard.press("ControlOrMeta+Z");
  await page.keyboard.press("ControlOrMeta+Z");
  await field(input, "Type").first().focus();
  for (const key of ["Up", "Up", "Down"]) await page.keyboard.press(`Arrow${key}`);
  await expectZod(input, "z.object({ box: z.array(z.object({ b: z.string() })), a: z.string() })");
});

test("a field is dragged with a mouse, and Escape cancels", async ({ page }) => {
  const input = await openTool(page, { input: objectOf({ a: text, b: text, box: objectOf({}) }) });
  await handle(input, "a").dragTo(button(input, "Add nested field"));
  await expectZod(input, "z.object({ b: z.string(), box: z.object({ a: z.string() }) })");

  await handle(input, "a").hover();
  await page.mouse.down();
  await handle(input, "b").hover();
  await expect(row(input, "b")).toHaveAttribute("data-drop", "before");
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await expect(row(row(input, "box"), "a")).toBeVisible();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, colorScheme: "dark" });

  test("a field is dragged with a finger", async ({ page }) => {
    const input = await openTool(page, { input: objectOf({ a: text, b: text }) });
    await handle(input, "b").scrollIntoViewIfNeeded();
    const [from, to] = [
      await handle(input, "b").boundingBox(),
      await handle(input, "a").boundingBox(),
    ];
    const touch = await page.context().newCDPSession(page);
    for (const [type, at] of [["touchStart", from], ["touchMove", to], ["touchEnd"]]) {
      await touch.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: at ? [{ x: at.x + 8, y: at.y + 8 }] : [],
      });
    }
    await expectZod(input, "z.object({ b: z.string(), a: z.string() })");
  });

  test("every type fits the screen, and axe finds nothing", async ({ page }) => {
    const tagged = (value) => objectOf({ kind: { type: "literal", value } });
    const fields = {
      pay: { type: "union", discriminator: "kind", options: [tagged("card"), tagged("cash")] },
      pair: { type: "tuple", items: [text, { type: "enum", values: [1, 2] }] },
      tags: { type: "record", values: { type: "ref", schemaId: "s" } },
      rest: { type: "raw", jsonSchema: { not: { type: "null" } }, statedDefault: 1 },
    };
    const input = await openTool(page, { input: objectOf(fields) }, [
      { id: "s", name: "Tag", schema: text },
    ]);
    await button(row(input, "rest"), "Field options").click();
    await expect(field(input, "Stated default")).toHaveValue("1");
    await button(input, "Paste a schema").click();
    await input.getByRole("tab", { name: "Test a value" }).click();
    expect(await input.evaluate((section) => section.scrollWidth - section.clientWidth)).toBe(0);
    await expectAccessible(page);
  });
});

test("a discriminated union is built, and values are tested against it", async ({ page }) => {
  const input = await openTool(page, { input: objectOf({ pay: objectOf({}) }) });
  await field(input, "Type").selectOption("union");
  await field(input, "Told apart by").selectOption("kind");
  await button(input, "Add option").click();
  await field(input, "Value").first().fill("card");
  await field(input, "Value").last().fill("cash");
  await field(row(input, "kind").last(), "Field name").fill("by");
  await button(input, "Object options").click();
  await field(input, "Other keys").selectOption("Refused");
  await expectZod(
    input,
    'z.strictObject({ pay: z.discriminatedUnion("by", [z.object({ by: z.literal("card") }), z.object({ by: z.literal("cash") })]) })',
  );

  await input.getByRole("tab", { name: "JSON Schema" }).click();
  await expect(input.getByRole("tabpanel")).toContainText('"additionalProperties": false');
  await input.getByRole("tab", { name: "Test a value" }).click();
  await expect(input.getByRole("tabpanel")).toContainText("Accepted");
  await field(input, "JSON value to test").fill('{ "pay": { "by": "gold" } }');
  await expect(input.getByRole("tabpanel")).toContainText(/Refused\s*pay/);
});

test("a pasted schema is extracted, made recursive, and kept while it is used", async ({
  page,
}) => {
  const input = await openTool(page, { input: objectOf({}) });
  await button(input, "Paste a schema").click();
  const box = field(input, "JSON Schema, sample JSON or Zod source");
  await box.fill("z.object({\n  a: z.string(,\n})");
  await expect(input).toContainText(/line 2/i);
  await box.fill("z.object({ folder: z.object({ kids: z.array(z.string()) }) })");
  await button(input, "Use this schema").click();

  await act(row(input, "folder"), "Make a named schema");
  await expect(field(page, "Name")).toBeFocused();
  await page.keyboard.type("Tree");
  await field(page, "Item type").selectOption("Named");
  await expect(region(page, "Code").locator(".view-lines")).toContainText("z.ZodType<Tree>");
  await expectAccessible(page);
  await button(region(page, "Used by"), "orders_lookup input").click();
  await expect(field(input, "Named schema")).toBeFocused();

  await button(input, "Open Tree").click();
  await button(page, "Delete").click();
  await expect(page.getByText("Tree was not deleted")).toBeVisible();
  await button(page, "Show what uses it").click();
  await expect(field(input, "Named schema")).toBeVisible();
  const { schemas, tools } = await saved(page);
  expect([schemas.length, tools[0].input.fields[0].schema.type]).toEqual([1, "ref"]);
});

test("a tested value is mended as the server mends it", async ({ page }) => {
  const fields = objectOf({ count: { type: "number" }, note: { ...text, default: "none" } });
  const input = await openTool(page, { input: fields });
  await input.getByRole("tab", { name: "Test a value" }).click();
  const [box, panel] = [field(input, "JSON value to test"), input.getByRole("tabpanel")];
  await box.fill('{ "count": "5", "note": null }');
  await expect(panel).toContainText(/The handler gets:.*"count":\s5,\s*"note":\s"none"/s);
  await box.fill('{ "count": 5, "nte": "a" }');
  await expect(panel).toContainText('Unknown argument "nte"');
  await box.fill('{ "count": "five" }');
  await expect(panel).toContainText("count: Invalid input: expected number");
});

test("a rename reaches the handler, through names that are empty or taken on the way", async ({
  page,
}) => {
  const code = "export default ({ id, order }) => [id, order];";
  const input = await openTool(page, { input: objectOf({ id: text, order: text }), code });
  await field(row(input, "id"), "Field name").clear();
  await page.keyboard.type("orderId");
  expect((await saved(page)).tools[0].code).toBe(code.replaceAll("id", "orderId"));
});

test("a long list shows its start, and a problem further on can be reached", async ({ page }) => {
  const wide = objectOf(
    Object.fromEntries(
      Array.from({ length: 60 }, (_, n) => [`f${n}`, { ...text, description: "A value." }]),
    ),
  );
  wide.fields[50].schema.pattern = "(";
  const input = await openTool(page, { input: objectOf({ wide }) });
  await expect(field(input, "Field name")).toHaveCount(1);
  await button(input, "60 fields").click();
  await expect(field(input, "Field name")).toHaveCount(31);
  await button(page, "1 left out").click();
  await region(page, "Problems").getByText("not a regular expression").click();
  await expect(field(row(input, "f50"), "Pattern")).toBeFocused();
});

test("half-typed JSON waits while another item is open, and through a reload", async ({ page }) => {
  const input = await openTool(page, {
    input: objectOf({ id: { type: "raw", jsonSchema: {} }, tags: { type: "any" } }),
  });
  const box = field(input, "JSON Schema (2020-12)");
  await box.fill('{ "minLength": ');
  await select(page, "policy");
  await select(page, "orders_lookup");
  await expect(box).toHaveValue('{ "minLength": ');
  await expect(input).toContainText("Not applied");

  await button(row(input, "tags"), "Field options").click();
  await field(input, "Default").fill('["a", ');
  await page.reload();
  await expect(box).toHaveValue('{ "minLength": ');
  await expect(field(input, "Default")).toHaveValue('["a", ');

  await box.fill('{"minLength":1}');
  await field(input, "Default").fill("");
  await page.reload();
  await expect(box).toHaveValue('{\n  "minLength": 1\n}');
  await expect(input).not.toContainText("Not applied");
});

test("six levels of fields fit a phone", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  const deep = ["e", "d", "c", "b", "a"].reduce(
    (inner, name) => objectOf({ [name]: inner }),
    objectOf({ f: text }),
  );
  const input = await openTool(page, { input: deep });
  await expect(row(input, "f")).toBeVisible();
  expect(await row(input, "a").evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
});
