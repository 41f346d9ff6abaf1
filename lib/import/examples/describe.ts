import { indexReferences } from "../../schema/from-json-schema/references.ts";
import type { Description, Details, Operation } from "../api/description.ts";
import { KEY_BLANK } from "../api/url-secrets.ts";
import { readBody } from "./body.ts";
import { hostOf, type Example } from "./example.ts";
import { readHeaders, readPath, readQuery, type Found } from "./inputs.ts";
import { harmlessPart } from "./sample.ts";
import type { Secrets } from "./secrets.ts";

type About = Pick<Description, "kind" | "label" | "title" | "description" | "notes">;

/** Turns examples into operations: values become inputs, and secrets become settings. */
export function describeExamples(about: About, examples: Example[], secrets: Secrets): Description {
  const counts = new Map<string, number>();
  for (const { server } of examples) counts.set(server, (counts.get(server) ?? 0) + 1);
  const [server = ""] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [];

  // Every secret is known before any text is kept, since one request may quote another's.
  const read = examples.map((example) => ({ example, ...readExample(example, server, secrets) }));
  const clean = (text: string): string => secrets.removeFrom(text);
  const operations = read.map(({ example, path, details, notes }): Operation => ({
    method: example.method,
    path: clean(path),
    operationId: clean(example.operationId),
    summary: clean(example.summary),
    description: clean(example.description),
    tags: example.tags.map(clean),
    deprecated: false,
    details(note) {
      notes.map(clean).forEach(note);
      const inputs = details.inputs.map((input) => ({
        ...input,
        description: input.description && clean(input.description),
        value: typeof input.value === "string" ? clean(input.value) : input.value,
        sample: harmlessPart(input.name, input.sample, secrets),
      }));
      const security = details.security.map((schemes) =>
        schemes.map((scheme) =>
          scheme.type === "clientCredentials"
            ? { ...scheme, tokenUrl: secrets.removeFrom(scheme.tokenUrl, KEY_BLANK) }
            : scheme,
        ),
      );
      const body = details.body && {
        ...details.body,
        sample: harmlessPart("", details.body.sample, secrets),
      };
      return { ...details, inputs, body, security };
    },
  }));

  return {
    ...about,
    title: clean(about.title),
    description: clean(about.description),
    server,
    operations,
    references: indexReferences(null),
    dialect: "2020-12",
  };
}

function readExample(
  example: Example,
  mainServer: string,
  secrets: Secrets,
): { path: string; details: Details; notes: string[] } {
  const notes = [...example.notes];
  const found: Found = {
    inputs: [],
    schemes: [...example.auth],
    secrets,
    note: (message) => void notes.push(message),
  };
  const header = (name: string): string | undefined =>
    example.headers.findLast(
      (pair) => pair.name.toLowerCase() === name && !pair.value.includes("{{"),
    )?.value || undefined;

  readHeaders(example.headers, found);
  readQuery(example.query, found);
  const body = example.body && readBody(example.body, header("content-type"), found);
  const path = readPath(example, found);

  // A secret for one host must never be sent to another, so each host has its own settings.
  const host = hostOf(example.server);
  const own = (name: string): string => (host === hostOf(mainServer) ? name : `${host} ${name}`);
  const schemes = found.schemes.map((scheme) => ({ ...scheme, name: own(scheme.name) }));
  const accept = header("accept");
  const details: Details = {
    server: example.server,
    inputs: found.inputs.map((input) =>
      input.secret ? { ...input, secret: own(input.secret) } : input,
    ),
    body,
    security: schemes.length > 0 ? [schemes] : [],
    accept: accept?.includes("*/*") || accept === "application/json" ? undefined : accept,
  };
  return { path, details, notes };
}
