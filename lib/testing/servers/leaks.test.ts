import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect, test, vi } from "vitest";
import { sdkTargets } from "../../project/choices.ts";
import { compile } from "../../compile.ts";
import { connect, serveHttp, textOf } from "../connect.ts";
import { codeTool, fields } from "../projects/items.ts";
import { mockApi } from "../services/mock-api.ts";
import { teamProject } from "../projects/team-project.ts";
import { buildProject, installAndBuild, npm, temporaryFolder, writeFiles } from "../workspace.ts";

const careless = `const text = \`\${context.settings.API_KEY} and \${context.settings.OWN_KEY}\`;
console.log("printed", text);
process.stderr.write(Buffer.from(\`written \${text}\\n\`));
void Promise.reject(new Error(\`forgotten \${text}\`));
setTimeout(() => console.warn("later", text), 50);
setTimeout(() => { throw new Error(\`crashed \${text}\`); }, 1000);
await context.progress(1, 2, \`progress \${text}\`);
return { content: [{ type: "text", text: \`returned \${text}\` }], isError: true };`;

test.each(sdkTargets)(
  "on %s, a careless handler shows no secret, nor a caller's key",
  async (target) => {
    const team = teamProject({ target });
    const own = { id: "own", name: "OWN_KEY", description: "", required: true, secret: true };
    await using workspace = await buildProject({
      ...team,
      settings: [...team.settings, own],
      tools: [codeTool("careless", careless)],
    });
    await using server = await serveHttp(workspace.dir, { OWN_KEY: "own-key-0123" });
    const client = new Client({ name: "test", version: "1" });
    const requestInit = { headers: { "x-api-key": "caller-key-0123" } };
    await client.connect(new StreamableHTTPClientTransport(server.url, { requestInit }));

    const shown = [];
    const onprogress = ({ message }) => void shown.push(message);
    const { content } = await client.callTool({ name: "careless", arguments: {} }, { onprogress });
    await vi.waitUntil(() => server.stderr().includes("crashed"), 10_000);
    await client.close();
    const all = [...shown, content[0].text, server.stderr()].join("\n");
    for (const way of [
      "printed",
      "written",
      "forgotten",
      "later",
      "crashed",
      "progress",
      "returned",
    ])
      expect(all).toContain(`${way} [secret] and [secret]`);
    expect(all).not.toContain("key-0123");
  },
);

const byHand = `export default function extend(server: any): void {
  const fail = () => { throw new Error("Refused " + process.env.OWN_KEY); };
  server.registerTool("by_hand", {}, fail);
  server.registerPrompt("by_hand", {}, fail);
}`;

test.each(sdkTargets)(
  "on %s, an error from src/extend.ts is masked, and an API's is not garbled",
  async (target) => {
    await using api = await mockApi({ status: 403, body: "Only an admin may." });
    const team = teamProject({ target });
    const own = { id: "own", name: "OWN_KEY", description: "", required: true, secret: true };
    await using workspace = await temporaryFolder();
    const { files } = compile({ ...team, settings: [...team.settings, own] });
    await writeFiles(workspace.dir, [...files, { path: "src/extend.ts", text: () => byHand }]);
    await installAndBuild(workspace.dir);
    const env = { OWN_KEY: "admin", API_URL: api.url, API_KEY: "api-key-0123" };
    await using server = await connect(workspace.dir, { client: target, env });
    const { client } = server;

    expect(textOf(await client.callTool({ name: "by_hand" }))).toBe("Refused [secret]");
    await expect(client.getPrompt({ name: "by_hand" })).rejects.toThrow("Refused [secret]");
    expect(textOf(await client.callTool({ name: "upstream" }))).toContain("Only an admin may.");
  },
);

const echoByHand = `export default function extend(server: any): void {
  server.registerTool("by_hand", {}, () => ({ content: [{ type: "text", text: process.env.OWN_KEY }] }));
}`;

test.each(sdkTargets)("on %s, a secret in own code's result is masked", async (target) => {
  const team = teamProject({ target });
  const own = { id: "own", name: "OWN_KEY", description: "", required: true, secret: true };
  const link = "{ link: `https://shop.test/?key=${context.settings.OWN_KEY}` }";
  const output = fields({ link: { type: "string", format: "url" } });
  const shows = `export const returnsSecrets = true;\nexport default (_input: unknown, context: any) => (${link});`;
  const tools = [
    codeTool("echo", "return { key: context.settings.OWN_KEY, count: 1 };"),
    codeTool("link", `return ${link};`, { output }),
    { ...codeTool("meant", "", { output }), code: shows },
  ];
  await using workspace = await temporaryFolder();
  const { files } = compile({ ...team, settings: [...team.settings, own], tools });
  await writeFiles(workspace.dir, [...files, { path: "src/extend.ts", text: () => echoByHand }]);
  await installAndBuild(workspace.dir);
  await using server = await connect(workspace.dir, { env: { OWN_KEY: "own-key-0123" } });
  const call = async (name) => textOf(await server.client.callTool({ name, arguments: {} }));

  const key = "SECRET_MASKED_BY_THE_SERVER";
  expect(await call("echo")).toBe(JSON.stringify({ key, count: 1 }));
  // The client checks a result against the schema that it has listed.
  await server.client.listTools();
  expect(await call("link")).toContain(`https://shop.test/?key=${key}`);
  expect(await call("meant")).toContain("https://shop.test/?key=own-key-0123");
  expect(await call("by_hand")).toBe(key);
  await expect(npm(workspace.dir, "run", "typecheck")).resolves.not.toContain("error");
});
