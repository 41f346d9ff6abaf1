// Short ways to write the items of a project whose handlers matter more than their descriptions.
import type { Prompt, Resource, Tool } from "../../project/types.ts";
import type { Field, Schema } from "../../schema/types.ts";

const described = (name: string): Pick<Tool, "id" | "name" | "title" | "description"> => ({
  id: name,
  name,
  title: "",
  description: `Shows what ${name} stands for.`,
});

/** A handler module around the body of a function of `input` and `context`. */
export const handlerCode = (body: string): string =>
  `import type { Context } from "../../runtime/context.js";
export default async function handler(input: any, context: Context): Promise<any> {\n${body}\n}\n`;

/** A name that ends in ? is optional. */
export function fields(schemas: Record<string, Schema>): Tool["input"] {
  const list = Object.entries(schemas).map(([key, schema]): Field => {
    const name = key.replace(/\?$/, "");
    return { id: name, name, optional: name !== key, schema };
  });
  return { type: "object", fields: list };
}

export function codeTool(name: string, body: string, rest: Partial<Tool> = {}): Tool {
  return {
    ...described(name),
    annotations: { readOnly: true, destructive: false, idempotent: false, openWorld: false },
    input: fields({}),
    behaviour: "code",
    code: handlerCode(body),
    ...rest,
  };
}

export function fixedResource(
  name: string,
  uri: string,
  text: string,
  rest: Partial<Resource> = {},
): Resource {
  return {
    ...described(name),
    uri,
    mimeType: "text/plain",
    behaviour: "fixed",
    text,
    browsable: false,
    ...rest,
  };
}

/** Each {{name}} in the text becomes a required argument. */
export function messagePrompt(name: string, text: string, rest: Partial<Prompt> = {}): Prompt {
  return {
    ...described(name),
    arguments: [...text.matchAll(/\{\{(\w+)\}\}/g)].map(([, id = ""]) => ({
      id,
      name: id,
      description: "",
      required: true,
    })),
    behaviour: "messages",
    messages: [{ id: "message", role: "user", text }],
    ...rest,
  };
}
