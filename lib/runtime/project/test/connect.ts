import { Client } from "../../sdk-2/project/test/sdk.ts";
import { definition } from "../src/server.stand-in.ts";
import { connectInMemory } from "./in-memory.ts";

/** Runs a test with a real client, connected to the server in memory. */
export function withClient(use: (client: Client) => Promise<void>): () => Promise<void> {
  return async () => {
    const client = new Client({ name: "test", version: "1.0.0" });
    // With no features, so that lists come whole whatever the page size.
    await connectInMemory(client, { ...definition, features: [] });
    await use(client).finally(() => client.close());
  };
}
