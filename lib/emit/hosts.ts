import type { Plan } from "../plan/plan.ts";
import { json } from "./json.ts";
import { defaultOf } from "./server.ts";
import { shellWord } from "./shell.ts";

export const HTTP_URL = "http://127.0.0.1:3000/mcp";

export type HostConfig = {
  file: string;
  transport: "stdio" | "http";
  language: "json" | "sh";
  introduction: string;
  render(plan: Plan): string;
};

/** A host that does not expand ${NAME} passes it on, and the server then looks in .env. */
function environment({ settings, servesHttp }: Plan): Record<string, string> {
  const needed = settings.filter((setting) => defaultOf(setting) === undefined);
  return {
    // Named, so that a TRANSPORT=http in .env cannot turn the host's server into a web server.
    ...(servesHttp && { TRANSPORT: "stdio" }),
    ...Object.fromEntries(needed.map(({ name }) => [name, `\${${name}}`])),
  };
}

const configs: HostConfig[] = [
  {
    file: "hosts/claude-code-stdio.sh",
    transport: "stdio",
    language: "sh",
    introduction: "Claude Code, from this folder",
    render(plan) {
      const variables = Object.entries(environment(plan)).flatMap(([name, value]) => [
        "-e",
        `${name}=${value}`,
      ]);
      return `${["claude", "mcp", "add", plan.folder, ...variables].map(shellWord).join(" ")} -- node "$PWD/dist/index.js"\n`;
    },
  },
  {
    file: "hosts/stdio.json",
    transport: "stdio",
    language: "json",
    introduction: "Claude Desktop, Cursor and other hosts, with this folder's real path filled in",
    render: (plan) =>
      json({
        mcpServers: {
          [plan.folder]: {
            command: "node",
            args: [`/absolute/path/to/${plan.folder}/dist/index.js`],
            env: environment(plan),
          },
        },
      }),
  },
  {
    file: "hosts/claude-code-http.sh",
    transport: "http",
    language: "sh",
    introduction: "Claude Code",
    render: ({ folder }) => `claude mcp add --transport http ${shellWord(folder)} ${HTTP_URL}\n`,
  },
  {
    file: "hosts/http.json",
    transport: "http",
    language: "json",
    introduction: "Other hosts",
    render: ({ folder }) => json({ mcpServers: { [folder]: { type: "http", url: HTTP_URL } } }),
  },
];

export function hostConfigs({ servesStdio, servesHttp }: Plan): HostConfig[] {
  return configs.filter(({ transport }) => (transport === "stdio" ? servesStdio : servesHttp));
}
