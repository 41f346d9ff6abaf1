import {
  Client,
  InMemoryTransport,
  type RequestOptions,
  type Tool,
  type Transport,
} from "@modelcontextprotocol/client";
import { acceptance } from "../../runtime/project/test/outcome.ts";
import type { Call } from "../messages.ts";
import { askPage, report } from "./page.ts";

/** Messages cross as JSON, as they do on stdio, and the page sees each one. */
function tap(transport: Transport, from: "client" | "server"): void {
  const send = transport.send.bind(transport);
  transport.send = (message, options) => {
    const text = JSON.stringify(message);
    report({ type: "message", from, text });
    return send(JSON.parse(text) as typeof message, options);
  };
}

export async function connectClient(serve: (transport: Transport) => unknown): Promise<Client> {
  const [near, far] = InMemoryTransport.createLinkedPair();
  tap(near, "client");
  tap(far, "server");
  await serve(far);
  const client = new Client(
    { name: "mcp-server-generator", version: "1.0.0" },
    {
      versionNegotiation: { mode: "auto" },
      capabilities: { elicitation: { form: {} } },
      listMaxPages: 10_000,
    },
  );
  client.setRequestHandler("elicitation/create", async ({ params }) =>
    (await askPage("confirm", params.message)) ? acceptance(params) : { action: "decline" },
  );
  await client.connect(near);
  return client;
}

async function listing(client: Client, options: RequestOptions): Promise<object> {
  const offers = client.getServerCapabilities();
  return {
    instructions: client.getInstructions(),
    tools: offers?.tools && (await client.listTools(undefined, options)).tools,
    resources: offers?.resources && (await client.listResources(undefined, options)).resources,
    resourceTemplates:
      offers?.resources &&
      (await client.listResourceTemplates(undefined, options)).resourceTemplates,
    prompts: offers?.prompts && (await client.listPrompts(undefined, options)).prompts,
  };
}

export function send(
  client: Client,
  call: Call,
  signal: AbortSignal,
  toolDefinition?: Tool,
): Promise<object> {
  const options: RequestOptions = {
    signal,
    resetTimeoutOnProgress: true,
    onprogress: ({ progress, total, message }) =>
      report({ type: "progress", progress, total, message }),
  };
  switch (call.method) {
    case "tools/call":
      return client.callTool(call.params, { ...options, toolDefinition });
    case "resources/read":
      return client.readResource(call.params, options);
    case "prompts/get":
      return client.getPrompt(call.params, options);
    case "listing":
      return listing(client, { signal });
  }
}
