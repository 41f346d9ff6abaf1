import { exampleProject } from "../../project/starters/example.ts";
import type { Project, Tool } from "../../project/types.ts";
import type { NamedSchema, ObjectSchema, Schema } from "../../schema/types.ts";

/** An object whose fields have their names as ids. */
export const objectOf = (fields: Record<string, Schema>): ObjectSchema => ({
  type: "object",
  fields: Object.entries(fields).map(([name, schema]) => ({ id: name, name, schema })),
});

/** The example, with changes to its first tool and with named schemas. */
export function exampleWith(tool: Partial<Tool>, schemas: NamedSchema[] = []): Project {
  const tools = exampleProject.tools.map((own, index) => (index === 0 ? { ...own, ...tool } : own));
  return { ...exampleProject, tools, schemas };
}
