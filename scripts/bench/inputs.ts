import { existsSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

/** No benchmark calls an imported tool. Should one ever, it stays on this machine. */
export const BASE_URL = "http://127.0.0.1:9";

export type Input = { name: string; path: string };

/** Those of the named real descriptions that are in ../shared. */
export function corpus(...names: string[]): Input[] {
  const inputs = names.map((name) => ({ name, path: resolve("../shared/corpus/openapi", name) }));
  return inputs.filter(({ path }) => {
    if (!existsSync(path)) console.error(`Skipped, because it is missing: ${path}`);
    return existsSync(path);
  });
}

const WORDS =
  "account batch carrier depot estimate freight gate hold invoice journey kit label manifest note order pallet quote route shipment tariff unit voyage waybill yard zone".split(
    " ",
  );
const word = (n: number): string => WORDS[n % WORDS.length] as string;
const prose = (seed: number, length: number): string =>
  `The ${Array.from({ length }, (_, n) => word(seed * (n + 3) + (seed >> (n % 7)) + n * n)).join(" ")}.`;

const FIELD_KINDS = [
  { type: "string", maxLength: 200 },
  { type: "integer", minimum: 0 },
  { type: "string", enum: WORDS.slice(0, 6) },
  { type: "array", items: { type: "string" } },
  { type: "string", format: "date-time", nullable: true },
  { type: "boolean" },
  { type: "object", properties: { amount: { type: "number" }, unit: { type: "string" } } },
];

const ref = (name: string): object => ({ $ref: `#/components/schemas/${name}` });
const json = (schema: object): object => ({ content: { "application/json": { schema } } });

function record(seed: number, links: string[]): object {
  const fields = Array.from({ length: 6 + (seed % 9) }, (_, n) => [
    word(seed + n),
    { ...FIELD_KINDS[(seed + n) % FIELD_KINDS.length], description: prose(seed + n, 12) },
  ]);
  const properties = Object.fromEntries([...fields, ...links.map((to) => [`to${to}`, ref(to)])]);
  return { type: "object", required: [word(seed)], properties };
}

function operation(id: string, seed: number, schema: string, rest: object): object {
  return {
    operationId: id,
    tags: [word(seed)],
    summary: prose(seed + id.length, 5),
    description: prose(seed * 7 + id.length, 30),
    responses: { 200: { description: "Done.", ...json(ref(schema)) } },
    ...rest,
  };
}

/** A GraphQL schema with three root fields for each kind of record. Every record reaches every other. */
export function generatedGraphql(folder: string, rootFields: number): Input {
  const kinds = Math.ceil(rootFields / 3);
  const scalars = ["String", "Int", "Boolean", "Float", "[String!]"];
  const fields = (kind: number): string =>
    Array.from(
      { length: 6 + (kind % 9) },
      (_, n) =>
        `"${prose(kind + n, 12)}" ${word(kind + n)}: ${scalars[(kind + n) % scalars.length]}`,
    ).join("\n");
  const types = Array.from({ length: kinds }, (_, kind) => {
    const [name, next] = [`Record${kind}`, `Record${(kind + 1) % kinds}`];
    return `
      type ${name} { id: ID! ${fields(kind)} next: ${next} others: Record${(kind * 7 + 3) % kinds}Connection! }
      type ${name}Connection { nodes: [${name}!]! pageInfo: PageInfo! }
      input ${name}Input { ${fields(kind)} }
      input ${name}Filter { ${fields(kind)} next: ${next}Filter or: [${name}Filter!] }
      extend type Query {
        "${prose(kind, 20)}" record${kind}(id: ID!): ${name}
        "${prose(kind + 1, 20)}" records${kind}(filter: ${name}Filter, first: Int, after: String): ${name}Connection!
      }
      extend type Mutation { "${prose(kind + 2, 20)}" createRecord${kind}(input: ${name}Input!): ${name} }`;
  });
  const name = `${(kinds * 3).toLocaleString("en")} GraphQL fields`;
  const path = join(folder, `${kinds}.graphql`);
  const roots =
    "type Query type Mutation type PageInfo { hasNextPage: Boolean! endCursor: String }";
  writeFileSync(path, [roots, ...types].join("\n"));
  return { name, path };
}

/** Tables that each refer to an earlier one, in SQL that both engines read. */
export function generatedTables(folder: string, count: number): Input {
  const types = ["text NOT NULL", "integer", "numeric(10, 2)", "varchar(200)", "boolean", "date"];
  const tables = Array.from({ length: count }, (_, table) => {
    const columns = Array.from(
      { length: 6 + (table % 9) },
      (_, n) => `${word(table + n)}_${n} ${types[(table + n) % types.length]}`,
    );
    const parent = table > 0 ? [`parent_id integer REFERENCES records${table >> 1} (id)`] : [];
    return `CREATE TABLE records${table} (${["id integer PRIMARY KEY", ...columns, ...parent].join(", ")});`;
  });
  const path = join(folder, `freight${count}.sql`);
  writeFileSync(path, tables.join("\n"));
  return { name: `${count} tables`, path };
}

/** An API with three operations for each kind of record. With `tangled`, every record reaches every other. */
export function generatedApi(folder: string, operations: number, tangled = false): Input {
  const kinds = Math.ceil(operations / 3);
  const nameOf = (kind: number): string => `Record${kind % kinds}`;
  const paths: Record<string, object> = {};
  const schemas: Record<string, object> = { Address: record(1, []) };
  for (let kind = 0; kind < kinds; kind++) {
    const name = nameOf(kind);
    schemas[name] = record(kind, tangled ? [nameOf(kind + 1), nameOf(kind * 7 + 3)] : ["Address"]);
    const id = { name: "id", in: "path", required: true, schema: { type: "string" } };
    const filters = FIELD_KINDS.slice(0, 4).map((schema, n) => ({
      name: word(kind + n),
      in: "query",
      description: prose(kind + n, 10),
      schema,
    }));
    paths[`/records${kind}`] = {
      get: operation(`list${name}`, kind, name, { parameters: filters }),
      post: operation(`create${name}`, kind, name, { requestBody: json(ref(name)) }),
    };
    paths[`/records${kind}/{id}`] = {
      get: operation(`get${name}`, kind, name, { parameters: [id] }),
    };
  }
  const name = `${(kinds * 3).toLocaleString("en")} ${tangled ? "recursive " : ""}tools`;
  const path = join(folder, `${name}.json`);
  const info = { title: "Freight", version: "1.0.0" };
  const api = { openapi: "3.0.3", info, servers: [{ url: BASE_URL }], paths };
  writeFileSync(path, JSON.stringify({ ...api, components: { schemas } }, null, 2));
  return { name, path };
}
