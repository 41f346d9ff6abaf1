import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type Server } from "node:http";
import { join } from "node:path";
import sirv from "sirv";
import { Failure, hasCode } from "./failure.ts";

/** Serves the built page on loopback. */
export async function serve(folder: string, port: number): Promise<Server> {
  if (!existsSync(join(folder, "index.html"))) {
    throw new Failure(`The page is not built: ${folder} has no index.html. Run "npm run build".`);
  }
  const server = createServer(
    sirv(folder, {
      // Reads the folder on each request, so that a rebuild needs no restart.
      dev: true,
      etag: true,
      setHeaders(response, path) {
        response.setHeader("X-Content-Type-Options", "nosniff");
        if (path.startsWith("/_next/static/")) {
          response.setHeader("Cache-Control", "max-age=31536000, immutable");
        }
      },
    }),
  );
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
    return server;
  } catch (error) {
    if (!hasCode(error, "EADDRINUSE", "EACCES")) throw error;
    const cause = hasCode(error, "EACCES") ? "is not open to this user" : "is already in use";
    throw new Failure(`Port ${port} ${cause}. Choose another with --port, or --port 0 for any.`);
  }
}
