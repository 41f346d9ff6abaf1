// Compares what another client sends with what the tools that are imported from it send.
import { sampleArguments } from "../playground/sample-arguments.ts";
import { subjectsOf } from "../playground/subjects.ts";
import type { Project } from "../project/types.ts";
import type { JsonObject } from "../schema/types.ts";
import type { SeenRequest } from "./services/mock-api.ts";

/** What each client says about itself and its connection, unless it is told what to say. */
const OWN_HEADER =
  /^(host|connection|content-length|transfer-encoding|accept|accept-(encoding|language)|user-agent|sec-fetch-mode|postman-token|cache-control)$/;

const pairsOf = (text: string): string[][] =>
  [...new URLSearchParams(text)].sort(([a], [b]) => a.localeCompare(b));

/** A GraphQL query's comments become its tool's description, and are not sent. */
const withoutComments = (key: string, value: unknown): unknown =>
  key === "query" && typeof value === "string" ? value.replace(/^#.*\n/gm, "") : value;

async function contentOf({ headers, body }: SeenRequest): Promise<unknown> {
  const type = headers["content-type"] ?? "";
  if (type.includes("json")) return JSON.parse(body.toString(), withoutComments);
  if (type.includes("urlencoded")) return pairsOf(body.toString());
  if (!type.startsWith("multipart/")) return body.toString();
  return [
    ...(await new Response(new Uint8Array(body), { headers: { "content-type": type } }).formData()),
  ];
}

/** A request as an API reads it, so that two spellings of it compare as equal. */
export async function meaningOf(request: SeenRequest, stated: string[] = []): Promise<object> {
  const [path = "", query = ""] = request.url.split(/\?(.*)/);
  const headers = Object.entries(request.headers)
    .filter(([name]) => stated.includes(name) || !OWN_HEADER.test(name))
    .map(([name, value]) => [name, String(value).replace(/; boundary=.*/, "")]);
  return {
    method: request.method,
    path: path.split("/").map(decodeURIComponent),
    query: pairsOf(query),
    headers: Object.fromEntries(headers) as object,
    body: await contentOf(request),
  };
}

/** The arguments of a tool's first run in the Try tab. */
export function firstRunOf(project: Project, toolId: string): JsonObject {
  const subject = subjectsOf(project).find(({ item }) => item?.id === toolId);
  if (!subject) throw new Error(`There is no tool ${toolId}.`);
  return sampleArguments(subject, project);
}
