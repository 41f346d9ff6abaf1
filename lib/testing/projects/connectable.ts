import { exampleProject } from "../../project/starters/example.ts";
import type { Project, Server } from "../../project/types.ts";

export const TOKEN = "a-token-that-is-long-enough";
export const KEY = "key with 'quotes' and spaces";

/** The example, with a tool whose answer shows whether the caller's own setting arrived. */
export function connectableProject(server: Partial<Server>): Project {
  const [lookup] = exampleProject.tools;
  if (!lookup) throw new Error("The example has no tool.");
  const code = `export default (_input: unknown, { settings }: { settings: { ORDERS_KEY: string } }) =>
  \`The key has \${settings.ORDERS_KEY.length} characters.\`;\n`;
  return {
    ...exampleProject,
    server: { ...exampleProject.server, signIn: "token", ...server },
    settings: [
      {
        id: "key",
        name: "ORDERS_KEY",
        description: "Your key.",
        required: true,
        secret: true,
        callerHeader: "X-Orders-Key",
      },
      {
        id: "region",
        name: "ORDERS_REGION",
        description: "Where.",
        required: false,
        secret: false,
      },
    ],
    tools: [
      ...exampleProject.tools,
      {
        ...lookup,
        id: "key-tool",
        name: "orders_key",
        input: { ...lookup.input, fields: [] },
        output: undefined,
        code,
      },
    ],
  };
}

export const KEY_CALL = { name: "orders_key", arguments: {} };
export const KEY_ANSWER = `The key has ${KEY.length} characters.`;
