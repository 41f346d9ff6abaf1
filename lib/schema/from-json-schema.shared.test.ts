import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { accepts } from "./accepts.ts";
import { fromJsonSchema } from "./from-json-schema.ts";
import { schemasById } from "./walk.ts";

const SUITE = "../shared/corpus/json-schema";

test.each([
  ["draft7", "draft-7"],
  ["draft2020-12", "2020-12"],
])("field trees agree with the JSON Schema Test Suite for %s", (folder, dialect) => {
  const disagreements = [];
  let verdicts = 0;
  for (const file of readdirSync(`${SUITE}/${folder}`).filter((name) => name !== "format.json")) {
    for (const group of JSON.parse(readFileSync(`${SUITE}/${folder}/${file}`, "utf8"))) {
      const { schema, schemas, notes } = fromJsonSchema(group.schema, { dialect });
      const needsOtherDocuments =
        notes.some(({ message }) => message.includes("was not read")) || file === "vocabulary.json";
      if (needsOtherDocuments) continue;
      for (const { description, data, valid } of group.tests) {
        verdicts++;
        const found = accepts(schema, data, (id) => schemasById(schemas).get(id)?.schema);
        if (found !== valid) disagreements.push(`${file}: ${group.description}: ${description}`);
      }
    }
  }
  console.log(`${folder}: ${verdicts - disagreements.length} of ${verdicts}`, disagreements);
  expect(verdicts).toBeGreaterThan(750);
  expect(disagreements.length / verdicts).toBeLessThan(0.02);
});
