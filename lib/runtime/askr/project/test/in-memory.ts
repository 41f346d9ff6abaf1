import { createServer, owner, type ServerDefinition } from "../../dispatch.ts";
import { type Client, InMemoryTransport } from "./sdk.ts";

/** Connects a client to the server in this process, with every scope, as on stdio. */
export async function connectInMemory(client: Client, definition: ServerDefinition): Promise<void> {
  const [clientSide, serverSide] = InMemoryTransport.createLinkedPair();
  const server = createServer(definition);
  const send = (message: unknown): Promise<void> =>
    serverSide.send(JSON.parse(JSON.stringify(message)));
  const environment = { dependencies: undefined, auth: owner(definition), send };
  serverSide.onmessage = async (message) => {
    const reply = await server.handle(message, { ...environment, transport: "stdio" });
    if (reply) await send(reply);
  };
  await serverSide.start();
  await client.connect(clientSide);
}
