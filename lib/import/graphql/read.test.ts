import { buildSchema, introspectionFromSchema } from "graphql";
import { expect, test } from "vitest";
import { listedPaths } from "../../behaviours/graphql/listed.ts";
import { compile } from "../../compile.ts";
import { graphqlServer, TRACKER_SCHEMA } from "../../testing/services/graphql.ts";
import { importAll, valueOf } from "../../testing/imports.ts";
import { mockApi } from "../../testing/services/mock-api.ts";
import { addCommands, withoutRepeats } from "../add-commands.ts";
import { readFolder } from "../sources/folder.ts";
import { readAddress } from "../sources/from-address.ts";
import { readImport } from "../read.ts";
import { fingerprintsOf } from "../reimport/fingerprints.ts";
import { matchImports } from "../reimport/match.ts";
import { reimport } from "../reimport/reimport.ts";

const operationsOf = ({ project }) => project.tools.map(({ graphql }) => graphql.operation);
const introspection = introspectionFromSchema(buildSchema(TRACKER_SCHEMA));

test("a schema is the same as SDL, as Windows saves it, as introspection and from its endpoint", async () => {
  const plain = importAll(TRACKER_SCHEMA);
  expect(compile(plain.project).errors).toEqual([]);
  expect(importAll(`\uFEFF${TRACKER_SCHEMA.replaceAll("\n", "\r\n")}`)).toEqual(plain);
  for (const json of [introspection, { extensions: {}, data: introspection }])
    expect(importAll(json).project.tools).toEqual(plain.project.tools);

  await using api = await mockApi(graphqlServer(TRACKER_SCHEMA));
  const fetched = valueOf(await readAddress(`${api.url}/graphql`));
  expect(fetched.summarise().baseUrl).toBe(`${api.url}/graphql`);
  expect(operationsOf(valueOf(fetched.build()))).toEqual(operationsOf(plain).slice(0, 4));
  api.answer({ body: { errors: [{ message: "Introspection is off" }] } });
  expect(await readAddress(`${api.url}/graphql`)).toMatchObject({
    message: expect.stringContaining("Introspection is off"),
  });
});

test("a root field gets a sensible operation, and no mutation is ticked", () => {
  const read = valueOf(readImport({ text: TRACKER_SCHEMA }));
  const ticked = read.summarise().operations.filter(({ selected }) => selected);
  expect(ticked.map(({ path }) => path)).toEqual(["issue", "issues", "search", "viewer"]);
  const [, issues, , , create] = operationsOf(importAll(TRACKER_SCHEMA)).map((text) =>
    text.replace(/\s+/g, " "),
  );
  expect(issues).toContain(
    "(filter: $filter, first: $first, after: $after) { nodes { id name title",
  );
  expect(issues).toContain("pageInfo { hasNextPage endCursor }");
  expect(create).toContain("{ success issue { id name title state createdAt } }");
});

test("files of operations, fragments and a schema are one description", () => {
  const files = new Map([
    ["a/me.gql", "query Me { viewer { ...Who } }"],
    ["a/fragments.graphql", "fragment Who on User { name }\nfragment Unused on User { id }"],
    [
      "a/broken.graphql",
      "\nquery Broken { viewer {\n...Gone } }\nsubscription S { issueChanged { id } }",
    ],
    ["schema.json", JSON.stringify(introspection)],
  ]);
  const imported = valueOf(valueOf(readFolder(files)).build());
  expect(operationsOf(imported)[0]).toBe(
    `${files.get("a/me.gql")}\n\nfragment Who on User { name }`,
  );
  expect(imported.notes.filter(({ where }) => where.includes("broken"))).toMatchObject([
    {
      kind: "changed",
      where: "Broken, line 3 of a/broken.graphql",
      message: 'Unknown fragment "Gone".',
    },
    { kind: "skipped", where: "S, line 4 of a/broken.graphql" },
  ]);
  expect(compile(imported.project).leftOut).toMatchObject([{ name: "api_broken" }]);
});

test("#import lines lead to fragments, and describe nothing", () => {
  const files = new Map([
    [
      "app/parts/who.gql",
      '# import Id from "../id 1.gql"\nfragment Who on User { ...Id }\nquery Other { a }',
    ],
    ["app/id 1.gql", "#import './parts/who.gql'\nfragment Id on User { id }"],
  ]);
  const text = '#import "./parts/who.gql"\n# Who I am.\nquery Me { viewer { ...Who } }';
  const readFile = (path) => ({ ok: files.has(path), value: files.get(path) });
  const { project } = valueOf(
    valueOf(readImport({ text, path: "app/shop.gql", readFile })).build(),
  );
  expect(project.tools).toMatchObject([{ name: "shop_me", description: "Who I am." }]);
  expect(compile(project).errors).toEqual([]);
  expect(importAll(text).notes).toContainEqual({
    kind: "skipped",
    where: '#import "./parts/who.gql"',
    message: "It was not read: only one file was given; import them together.",
  });
});

test("no file is asked for: what can do without one does, and the rest says why", () => {
  const schema = `scalar Upload
    input Photo { file: Upload! caption: String }
    input Profile { name: String photo: Photo avatars: [Upload!] scans: [Upload!]! = [] }
    type Query { me: ID }
    type Mutation { addPhoto(photo: Photo!): ID setProfile(profile: Profile!, cover: Upload): ID }`;
  const { project, notes } = importAll(schema);
  expect(notes).toContainEqual(expect.objectContaining({ where: "Mutation.addPhoto" }));
  expect(project.tools.map(({ input }) => listedPaths(input))).toEqual([
    [],
    ["profile", "profile.name"],
  ]);

  const written = importAll(`${schema}
    mutation Add($photo: Photo!) { addPhoto(photo: $photo) }
    mutation Set($cover: Upload) { setProfile(profile: {}, cover: $cover) }`).project;
  expect(written.tools[1].input.fields).toEqual([]);
  expect(compile(written).problems.filter(({ code }) => code.startsWith("graphql"))).toMatchObject([
    { code: "graphql-upload", severity: "error", message: expect.stringContaining("$photo") },
  ]);
});

test.each([
  ["query A { a }\n\nquery A { b }", 'Two operations are named "A", at line 1 and line 3'],
  ["\nsubscription A { a }", "A, line 2: A subscription"],
  ["query A {\n a(", "Line 2: Syntax Error"],
  ["type Query {\n a: Gone }", 'Line 2: Unknown type "Gone"'],
  ["type User { a: Int }", "no Query type"],
])("%j is refused with its place", (text, message) => {
  expect(readImport({ text })).toEqual({ ok: false, message: expect.stringContaining(message) });
});

const curl = (body) =>
  `curl https://api.tracker.test/graphql -H 'X-Version: 2' -H 'Authorization: Bearer made-up-1' -d '${JSON.stringify(body)}'`;
const commands = [
  { query: "query Issue($id: ID!) { issue(id: $id) { title } }", variables: { id: "ENG-1" } },
  {
    query: "query A { a } query B($f: Cond) { b(f: $f) }",
    operationName: "B",
    variables: { f: { n: 1 } },
  },
  {
    query:
      "mutation SignIn($user: String!, $password: String!) { signIn(user: $user, password: $password) }",
    variables: { user: "ann", password: "918273-secret" },
  },
].map(curl);

test("cURL commands become tools that are named after their operations", () => {
  const { project } = importAll(commands.join("\n"));
  const request = { path: "/graphql", parameters: [{ name: "X-Version", value: "2" }] };
  expect(project.tools).toMatchObject([
    { name: "tracker_issue", annotations: { readOnly: true }, sample: { id: "ENG-1" }, request },
    {
      name: "tracker_b",
      input: { fields: [{ optional: true, schema: { fields: [{ name: "n" }] } }] },
    },
    {
      name: "tracker_sign_in",
      annotations: { readOnly: false },
      input: { fields: [{ name: "user" }] },
    },
  ]);
  expect(project.tools[0].input.fields).toEqual([
    { id: "id", name: "id", schema: { type: "string" } },
  ]);
  expect(JSON.stringify(project)).not.toContain("918273");
  const { errors, files } = compile(project);
  expect(errors).toEqual([]);
  expect(files.find(({ path }) => path.endsWith("tools/tracker_sign_in.ts")).text()).toContain(
    "password: requireSetting(",
  );
  expect(withoutRepeats(importAll(commands[0]).project, project).tools).toHaveLength(2);
});

test("a command joins the API at its endpoint, and takes from its schema", () => {
  const open = importAll(TRACKER_SCHEMA, { baseUrl: "https://api.tracker.test/graphql" }).project;
  const { project } = valueOf(addCommands(open, importAll(commands[0]).project));
  expect(project.apis).toHaveLength(1);
  expect(project.tools.at(-1)).toMatchObject({
    request: { path: "" },
    input: { fields: [{ schema: { description: "Such as ENG-42." } }] },
  });
});

test("written operations join it too, and use its credentials", () => {
  const baseUrl = "https://api.tracker.test/graphql";
  const open = importAll(commands[0]).project;
  const added = importAll("query Me { viewer { id } }", { baseUrl }).project;
  const { project } = valueOf(addCommands(open, added));
  expect([project.apis, project.settings]).toEqual([open.apis, open.settings]);
  expect(project.tools[1].request).toEqual({
    apiId: "tracker",
    method: "POST",
    path: "/graphql",
    parameters: [],
  });
});

test("a command that an earlier release made a plain request of is not added again", () => {
  const { project } = importAll(commands[0]);
  const [{ graphql, request, ...tool }] = project.tools;
  const parameters = [
    ...request.parameters,
    { id: "query", in: "body", name: "query", value: graphql.operation },
  ];
  const tools = [{ ...tool, behaviour: "http", request: { ...request, parameters } }];
  expect(withoutRepeats({ ...project, tools }, project).tools).toEqual([]);
});

test("a Postman collection's requests become GraphQL tools, unless a blank stands in the query itself", () => {
  const item = ["query Me { viewer { id } }", "{ issue(id: {{id}}) { id } }"].map((query, at) => ({
    name: `Request ${at}`,
    request: {
      method: "POST",
      url: "https://tracker.test/graphql",
      body: { mode: "graphql", graphql: { query } },
    },
  }));
  const { project } = importAll({ info: { name: "Tracker", _postman_id: "1" }, item });
  expect(project.tools).toMatchObject([
    { name: "tracker_me", behaviour: "graphql" },
    { behaviour: "http" },
  ]);
});

const collectionOf = (requests) => ({
  info: { name: "Tracker", _postman_id: "1" },
  item: Object.entries(requests).map(([name, query]) => ({
    name,
    request: {
      method: "POST",
      url: "https://tracker.test/graphql",
      body: { mode: "graphql", graphql: { query } },
    },
  })),
});

test.each([
  ["now", ["tracker_me", "tracker_issues"]],
  ["by release 0.1", ["tracker_who_am_i", "tracker_every_issue"]],
])("a tool that was imported %s keeps its operation when a request comes before it", (_, names) => {
  const requests = {
    "Who am I": "query Me { viewer { id } }",
    "Every issue": "query Issues { issues { nodes { id } } }",
  };
  const { project } = importAll(collectionOf(requests));
  project.tools = project.tools.map((tool, at) => ({ ...tool, name: names[at] }));
  project.imports[0].tools.forEach(
    (given, at) => (given.marks = fingerprintsOf(project.tools[at])),
  );

  const wipe = "mutation Wipe { wipe }";
  const text = JSON.stringify(collectionOf({ "Delete all": wipe, ...requests }));
  const newer = valueOf(readImport({ text }));
  const [match] = matchImports(project, newer);
  const updated = valueOf(reimport(project, newer, match, { add: [...match.unseen] }));
  expect(updated.project.tools.map(({ name }) => name)).toEqual([...names, "tracker_wipe"]);
  expect(operationsOf(updated)).toEqual([...Object.values(requests), wipe]);
});
