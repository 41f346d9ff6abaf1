import { emptyProject } from "../../project/starters/empty.ts";
import type { Project, Server } from "../../project/types.ts";
import { codeTool, fields, fixedResource, handlerCode, messagePrompt } from "./items.ts";

const writes = { readOnly: false, destructive: true, idempotent: false, openWorld: false };
const text = { type: "string" } as const;

const wait = `console.error("waiting");
await context.progress(1, 2);
await new Promise((done) => {
  setTimeout(done, input.ms);
  context.signal.addEventListener("abort", done);
});
console.error(context.signal.aborted ? "saw the abort" : "waited");
return "waited";`;

/** A server that a team shares. It has something for every kind of access and protocol feature. */
export function teamProject(server: Partial<Server>): Project {
  const empty = emptyProject("team-mcp-server");
  return {
    ...empty,
    server: { ...empty.server, transport: "both", ...server },
    settings: [
      { id: "url", name: "API_URL", description: "", required: false, secret: false },
      {
        id: "key",
        name: "API_KEY",
        description: "",
        required: true,
        secret: true,
        callerHeader: "X-Api-Key",
      },
    ],
    apis: [
      {
        id: "api",
        name: "upstream",
        baseUrlSetting: "url",
        credentials: [{ id: "bearer", name: "key", type: "bearer", tokenSetting: "key" }],
        security: [["bearer"]],
      },
    ],
    tools: [
      codeTool("echo", "return { input, caller: context.caller?.id };", {
        input: fields({
          "text?": text,
          "count?": { type: "integer" },
          "flag?": { type: "boolean" },
          "tags?": { type: "array", items: text },
          "place?": fields({ city: text }),
        }),
      }),
      codeTool(
        "whose",
        "await new Promise(setImmediate);\nreturn { input, caller: context.caller?.id, key: context.settings.API_KEY, pid: process.pid };",
        {
          input: fields({ "n?": { type: "integer" } }),
        },
      ),
      codeTool("leak", "throw new Error(`Refused ${context.settings.API_KEY}`);"),
      codeTool("upstream", "", {
        behaviour: "http",
        request: { apiId: "api", method: "GET", path: "/me", parameters: [] },
      }),
      codeTool("wait", wait, { input: fields({ ms: { type: "integer" } }) }),
      codeTool(
        "chatter",
        'await context.log("debug", "small"); await context.log("error", "large");',
      ),
      codeTool(
        "touch",
        'context.announce({ resource: input.uri }); context.announce({ list: "resources" });',
        {
          input: fields({ uri: text }),
        },
      ),
      codeTool(
        "memory",
        "for (let n = 0; n < 3; n++) await new Promise((done) => setTimeout(done, 50, (globalThis as any).gc()));\nreturn process.memoryUsage().heapUsed;",
      ),
      codeTool("payroll", 'return "salaries";', {
        scopes: ["hr:read", "staff"],
        input: fields({ "year?": { type: "integer" } }),
      }),
      codeTool("erase", "console.error(`erased ${input.count}`); return 'erased';", {
        annotations: writes,
        confirm: true,
        input: fields({ count: { type: "integer" } }),
      }),
    ],
    resources: [
      fixedResource("handbook", "staff://handbook", "Be kind."),
      fixedResource("budget", "team://budget", "Ten coins.", { scopes: ["staff"] }),
      fixedResource("person", "staff://{name}", "File of {{name}}", {
        scopes: ["staff"],
        browsable: true,
        listCode:
          'export default () => (console.error("listed staff"), [{ uri: "staff://ada", name: "Ada" }]);',
        completable: true,
        completeCode: handlerCode(
          "return Array.from({ length: 150 }, (_, n) => `${context.caller?.id}-${input.value}${n}`);",
        ),
      }),
      fixedResource("room", "room://{floor}", "Floor {{floor}}", {
        suggestions: [{ variable: "floor", values: ["ground", "roof"] }],
      }),
      fixedResource("logo", "team://logo", "", {
        mimeType: "image/png",
        behaviour: "code",
        code: handlerCode("return new Uint8Array([137, 80, 0, 255]);"),
      }),
    ],
    prompts: [
      messagePrompt("greet", "Greet, {{tone}}", {
        arguments: [
          {
            id: "tone",
            name: "tone",
            description: "",
            required: false,
            suggestions: ["informal", "Formal", "warm"],
          },
        ],
      }),
      messagePrompt("review", "Review {{who}}", { scopes: ["staff"], completable: true }),
    ],
  };
}
