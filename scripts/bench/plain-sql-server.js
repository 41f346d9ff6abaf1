// The least that a typed SQL tool costs on SDK 2 and pg. It has no transaction, limits or cancelling.
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

const inputSchema = z.object({ after: z.int(), limit: z.int() });
const row = z.object({
  id: z.int(),
  name: z.string(),
  composer: z.string().nullable(),
  milliseconds: z.int(),
  price: z.string(),
});
const outputSchema = z.object({ rows: z.array(row) });

// Otherwise, on Node 20, pg loads all of fetch.
globalThis.navigator ??= { userAgent: "Node.js" };
const { default: pg } = await import("pg");
const pool = new pg.Pool({ connectionString: process.env.ADDRESS });

serveStdio(() => {
  const server = new McpServer({ name: "plain", version: "1.0.0" });
  server.registerTool("tracks", { inputSchema, outputSchema }, async ({ after, limit }) => {
    const { rows } = await pool.query(process.env.QUERY, [after, limit]);
    return {
      content: [{ type: "text", text: JSON.stringify({ rows }) }],
      structuredContent: { rows },
    };
  });
  return server;
});
