// The reference is the real curl, run by bash against a mock.
import { deepEqual } from "node:assert/strict";
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { connect } from "../../testing/connect.ts";
import { importAll, valueOf } from "../../testing/imports.ts";
import { mockApi } from "../../testing/services/mock-api.ts";
import { firstRunOf, meaningOf } from "../../testing/replays.ts";
import { buildProject } from "../../testing/workspace.ts";
import { mergeImport } from "../merge.ts";

const KEY = "made-up-key-1";
const json = "-H 'Content-Type: application/json'";
const raw = String.raw;

// `pasted` is the command as a blog shows it, `given` what its variables hold, `stated` the headers
// that it sets in place of the client's own.
const rows = [
  { command: raw`curl 'API/t?filter\[status\]=open&ver=1.10&n=1.50&zip=007&limit=5&t=1&t=b'` },
  { command: raw`curl -g 'API/t?a[b]=c+d&e=%2B%26'` },
  { command: "curl API/a -H 'X-Only: a' -d n=1 --next API/b -: -X PUT API/c -d n=2" },
  { command: "curl -H 'X-Both: 1' API/a API/b\necho API/c" },
  {
    command: `curl API/g ${json} -d '{"query":"mutation Close($ID: ID!) { close(id: $ID) { ok } }","operationName":"Close","variables":{"ID":"7"}}'`,
  },
  {
    command: raw`curl API/g ${json} -d "{\"query\":\"query(\$id: ID) { a(id: \$id) }\",\"variables\":{}}"`,
  },
  {
    command: `curl 'API/$metadata?$top=2&like=%25ABC%25' -H 'X-Price: $USD' -d 'note=$HOME %TEMP%'`,
  },
  { command: `curl API/n ${json} -d @- <<'EOF'\n{"cost":"$PRICE"}\nEOF` },
  {
    command: `curl "API/orgs/$org/r?team=$team" -H "X-Org: $org"`,
    given: { org: "acme", team: "red" },
    also: { X_Org: "acme" },
  },
  { command: "curl API/orgs/${org}/$repo", given: { org: "acme", repo: "site" } },
  { command: `curl -X DELETE "API/carts/current"`, pasted: "curl –X DELETE “API/carts/current”" },
  {
    command: `curl --request PUT 'API/n' --header "Content-Type: application/json" --data '{"a": "b – c", "n": 1}' -sS`,
    pasted:
      "curl –request PUT ‘API/n’ —header “Content-Type: application/json” \\\n –data ‘{“a”: “b – c”, “n”: 1}’ –sS",
  },
  { command: `curl API/n ${json} -d '{"text":"it’s “so” – really"}'` },
  { command: `curl API/n -d "text=the dogs’ bowl"`, pasted: "curl API/n -d ‘text=the dogs’ bowl’" },
  {
    command: "curl API/u -A shop-app/1.0 -H 'Accept-Language: de' -e https://shop.test/",
    stated: ["user-agent", "accept-language"],
  },
  { command: "curl API/u -H 'User-Agent: Mozilla/5.0' -A other -r 0-9", stated: ["user-agent"] },
  { command: `curl API/j --json '{"max_tokens":5}'`, stated: ["accept"] },
  { command: raw`curl API/m -F $'text=one\ntwo' -F 'q="a;type=b"' -F 'r=x;type=text/csv'` },
  {
    command: raw`curl API/m -H 'Content-Type: multipart/form-data; boundary=--B' --data-raw $'----B\r\nContent-Disposition: form-data; name="text"\r\n\r\none\r\n\r\ntwo\r\n----B\r\nContent-Disposition: form-data; name="empty"\r\n\r\n\r\n----B--\r\n'`,
  },
  { command: "curl -G API/s --data-urlencode 'q=a&b c@d' -d page=2" },
  { command: "curl API/a # don't skip this\ncurl API/b" },
  { command: "curl API/w -d 'cpu load 5'" },
  { command: `curl 'API/c?token=ETH' ${json} -d '{"session_id":"s1","signature":"Best wishes"}'` },
  { command: `curl API/e ${json} -d '{"api_key":"${KEY}","event":"signup"}'` },
  { command: `curl API/e -u ada:other-1 -H 'Authorization: Bearer ${KEY}'` },
  { command: `curl API/users -d name=ada -d password=hunter-2`, also: { password: "hunter-2" } },
];

let api, project, workspace, server;
const toolsOf = new Map();
const aimed = (text) => text.replaceAll("API/", `${api.url}/`);

beforeAll(async () => {
  api = await mockApi();
  for (const [index, row] of rows.entries()) {
    const added = importAll(aimed(row.pasted ?? row.command), { name: `row${index}` }).project;
    project = project ? valueOf(mergeImport(project, added)).project : added;
    toolsOf.set(row, project.tools.slice(-added.tools.length));
  }
  const [secrets, addresses] = [true, false].map((is) =>
    project.settings.filter(({ secret }) => secret === is),
  );
  deepEqual(new Set(addresses.map((setting) => setting.default)), new Set([api.url]));
  workspace = await buildProject(project);
  server = await connect(workspace.dir, {
    env: Object.fromEntries(secrets.map(({ name }) => [name, KEY])),
  });
});
afterAll(async () => {
  for (const resource of [server, workspace, api]) await resource?.[Symbol.asyncDispose]();
});

test.skipIf(process.platform === "win32").each(rows)(
  "the tools send what curl does for $command",
  async (row) => {
    const sent = () =>
      Promise.all(api.requests.splice(0).map((seen) => meaningOf(seen, row.stated)));
    const env = { PATH: process.env.PATH, ...row.given };
    await promisify(execFile)("bash", ["-c", aimed(row.command)], { env });
    const reference = await sent();

    for (const { id, name, input } of toolsOf.get(row)) {
      const typed = Object.entries({ ...row.given, ...row.also }).filter(([key]) =>
        input.fields.some((field) => field.name === key),
      );
      await server.client.callTool({
        name,
        arguments: { ...firstRunOf(project, id), ...Object.fromEntries(typed) },
      });
    }
    expect(await sent()).toEqual(reference);
  },
);
