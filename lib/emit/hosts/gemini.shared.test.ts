import { readFileSync } from "node:fs";
import { Validator } from "@cfworker/json-schema";
import { expect, test } from "vitest";
import { compile } from "../../compile.ts";
import { connectableProject } from "../../testing/projects/connectable.ts";

const schema = JSON.parse(
  readFileSync(
    new URL("../../../../shared/corpus/schemas/gemini-cli-settings.schema.json", import.meta.url),
    "utf8",
  ),
);
const validator = new Validator(schema, "2020-12");

test.each(["stdio", "http"])("Gemini CLI's schema accepts the %s entry", (transport) => {
  const { files } = compile(connectableProject({ name: "my_orders" }));
  const settings = JSON.parse(
    files.find(({ path }) => path === `hosts/gemini-cli/${transport}.json`)!.text(),
  );
  expect(validator.validate(settings).errors).toEqual([]);
  // The schema accepts an empty file too, so show that it looked at this entry.
  settings.mcpServers["my-orders"].unknownKey = true;
  expect(validator.validate(settings).valid).toBe(false);
});
