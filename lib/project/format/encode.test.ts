import fc from "fast-check";
import { expect, test } from "vitest";
import { apiProject } from "../../testing/projects/api-project.ts";
import { awkwardProject } from "../../testing/projects/awkward-project.ts";
import { arbitrarySchema } from "../../testing/projects/schemas.ts";
import { encoderOf } from "./encode.ts";
import { projectFormat } from "./project.ts";

const withKeysReversed = (project) =>
  JSON.parse(JSON.stringify(project), (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value,
  );

test("a project is encoded as Zod would encode it, whatever the order of its keys", () => {
  const projects = fc.oneof(awkwardProject(2), fc.constant(apiProject));
  fc.assert(
    fc.property(projects, arbitrarySchema(), (base, schema) => {
      const project = withKeysReversed({ ...base, schemas: [{ id: "a", name: "A", schema }] });
      expect(JSON.stringify(encoderOf(projectFormat)(project))).toBe(
        JSON.stringify(projectFormat.encode(project)),
      );
    }),
    { seed: 1, numRuns: 100 },
  );
});
