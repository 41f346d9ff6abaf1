import { expect, test } from "vitest";
import { openApi, valueOf } from "../testing/imports.ts";
import { readImport } from "./read.ts";
import { selectOperations } from "./select.ts";

const tags = ["Pets"];
const paths = {
  "/pets": { get: { tags, operationId: "listPets" }, delete: { tags } },
  "/pets/{id}": { get: { tags, deprecated: true } },
  "/users": { post: {} },
};
const { operations } = valueOf(readImport({ text: JSON.stringify(openApi(paths)) })).summarise();

test.each([
  [{}, ["GET /pets", "POST /users"]],
  [{ include: ["pets"] }, ["GET /pets"]],
  [{ include: ["tag:pets"], all: true }, ["GET /pets", "DELETE /pets", "GET /pets/{id}"]],
  [{ include: ["delete", "listPets"] }, ["GET /pets", "DELETE /pets"]],
  [{ include: ["shop_get_pets_by_id"] }, ["GET /pets/{id}"]],
  [{ exclude: ["/pets*"], all: true }, ["POST /users"]],
])("%j", (filters, ids) => {
  expect(valueOf(selectOperations(operations, filters))).toEqual(ids);
});

test("a filter that matches nothing is refused, so a typo excludes nothing in silence", () => {
  expect(selectOperations(operations, { exclude: ["pest"] }).message).toContain(
    '"pest". The tags are Pets.',
  );
});
