import { createServer, type ServerDefinition } from "../../dispatch.ts";
import { type Client, InMemoryTransport } from "../../sdk-2/project/test/sdk.ts";

/** Connects a client to the server in this process. */
export async function connectInMemory(client: Client, definition: ServerDefinition): Promise<void> {
  const [clientSide, serverSide] = InMemoryTransport.createLinkedPair();
  await createServer(definition).connect(serverSide);
  await client.connect(clientSide);
}
