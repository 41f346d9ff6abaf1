import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { mockApi } from "../../../testing/services/mock-api.ts";
import { createApi } from "../client.ts";
import { apiKey } from "../credentials.ts";
import { chooseFields } from "./fields.ts";
import { followLinks } from "./page-links.ts";
import { followPages } from "./pages.ts";
import { toolReply } from "./results.ts";

const KEY = "key-0123456789";
const client = createApi({
  baseUrl: "URL",
  credentials: { key: apiKey("query", "k", "KEY") },
  security: [["key"]],
});
const names = { resume: "resume", fields: "keep_fields" };
const ALL = Array.from({ length: 23 }, (_, id) => ({ id, text: "x".repeat(100) }));

let api, context;
beforeEach(async () => {
  api = await mockApi();
  const settings = { URL: api.url, KEY };
  context = { settings, signal: new AbortController().signal, progress: async () => {} };
});
afterEach(async () => {
  vi.unstubAllEnvs();
  await api[Symbol.asyncDispose]();
});

const paged = (pages) => (wanted) =>
  followPages(
    (at) => client.send({ path: "/a", query: { at } }, context),
    pages,
    { ...wanted, names },
    context,
  );
const linked = (links) => (wanted) =>
  followLinks(
    client,
    { path: "/a", query: { tenant: "ours" } },
    { fixed: ["tenant"], ...links },
    { ...wanted, names },
    context,
  );
const from = (start) => ALL.slice(start, start + 5);
const after = (start) => (start + 5 < ALL.length ? start + 5 : undefined);
const serve = (answer) =>
  api.answer(({ url }) => {
    const { searchParams, pathname } = new URL(url, api.url);
    return answer(searchParams.get("at") ?? pathname.split("/")[2]);
  });
const resumeOf = ({ notes }) =>
  JSON.parse(/resume: (".*?[^\\]")\./.exec(notes.at(-1))?.[1] ?? "null");

const byCursor = paged({ by: "cursor", items: "data", next: "meta.next" });
const cursors = (at = 0) => ({ body: { data: from(+at), meta: { next: after(+at)?.toString() } } });
const forms = {
  cursor: [byCursor, cursors],
  "cursor in a header": [
    paged({ by: "cursor", items: "", next: "X-Next" }),
    (at = 0) => ({ body: from(+at), headers: { "x-next": String(after(+at) ?? "") } }),
  ],
  "last item": [
    paged({ by: "item", items: "data", next: "id", more: "has_more" }),
    (at = -1) => ({ body: { data: from(+at + 1), has_more: after(+at + 1) !== undefined } }),
  ],
  page: [paged({ by: "page", items: "" }), (at = 1) => ({ body: from((at - 1) * 5) })],
  "page, where no page gives everything": [
    paged({ by: "page", items: "" }),
    (at) => ({ body: at ? from((at - 1) * 5) : ALL }),
  ],
  "page from 0": [
    paged({ by: "page", items: "data", first: 0, total: "pages" }),
    (at = 0) => (at > 4 ? { status: 404 } : { body: { data: from(at * 5), pages: 5 } }),
  ],
  offset: [
    paged({ by: "offset", items: "data", total: "total" }),
    (at = 0) => (at > 22 ? { status: 400 } : { body: { data: from(+at), total: 23 } }),
  ],
  "Link header": [
    linked({ items: "" }),
    (at = 0) => ({
      body: from(+at),
      headers: after(+at) ? { link: `<${api.url}/a?at=${after(+at)}&k=${KEY}>; rel="next"` } : {},
    }),
  ],
  "link to another path": [
    linked({ items: "data", next: "@odata.nextLink" }),
    (at = 0) => ({
      body: { data: from(+at), "@odata.nextLink": after(+at) && `/b/${after(+at)}` },
    }),
  ],
};

describe.each(Object.entries(forms))("paging by %s", (_, [follow, answer]) => {
  test.each([undefined, 3, 5, 12, 100, "small results"])(
    "gives each item once, %s at a time",
    async (most) => {
      serve(answer);
      if (most === "small results") vi.stubEnv("MAX_RESULT_CHARS", "1200");
      const maxItems = most === "small results" ? 100 : most;
      const got = [];
      let resume;
      do {
        const reply = await follow({ maxItems, resume });
        const items = reply.data.data ?? reply.data;
        expect(items.length).toBeLessThanOrEqual(maxItems ?? (resume ? 5 : ALL.length));
        expect(JSON.stringify(reply.data).length).toBeLessThan(
          most === "small results" ? 1000 : 4000,
        );
        expect(JSON.stringify(toolReply(reply))).not.toContain("Cut to fit");
        got.push(...items);
        resume = resumeOf(reply);
      } while (resume);
      expect(got).toEqual(ALL);
    },
  );
});

test("it asks for no page that it does not need, and hides a cursor that would skip items", async () => {
  serve(cursors);
  expect((await byCursor({ maxItems: 10 })).data.meta.next).toBe("10");
  expect(api.requests).toHaveLength(2);
  expect((await byCursor({ maxItems: 7 })).data.meta.next).toBeUndefined();
  expect((await byCursor({ start: "20" })).data.data).toEqual(from(20));
});

test("a later page that fails keeps the earlier ones, and says where to go on", async () => {
  serve((at) => (at === "10" ? { status: 400, body: "no" } : cursors(at)));
  const reply = await byCursor({ maxItems: 100 });
  expect(reply.data.data).toHaveLength(10);
  expect(reply.notes.at(-1)).toContain("400");
  await expect(byCursor({ resume: resumeOf(reply) })).rejects.toThrow("400");
});

test("an API that ignores the position is not followed for ever", async () => {
  serve(() => cursors(0));
  const reply = await byCursor({ maxItems: 100 });
  expect([reply.data.data, api.requests.length]).toEqual([from(0), 2]);
  expect(reply.notes.at(-1)).toMatch(/repeated a page.*may have more/);

  const later = await byCursor({ resume: resumeOf(await byCursor({})) });
  expect([later.data.data, resumeOf(later)]).toEqual([[], null]);
});

test("the end is not claimed while the API says that it has more", async () => {
  api.answer({ body: { data: [{ key: 1 }], has_more: true } });
  const { notes } = await forms["last item"][0]({ maxItems: 5 });
  expect(notes.at(-1)).toContain("more may follow");
});

test("chosen fields need not hold the cursor, and other lists are joined", async () => {
  serve((at = 0) => ({ body: { ...cursors(at).body, included: ["same", `page ${at}`] } }));
  const { data } = await byCursor({ maxItems: 6, fields: ["data[].id", "included"] });
  expect(data).toEqual({
    data: ALL.slice(0, 6).map(({ id }) => ({ id })),
    included: ["same", "page 0", "page 5"],
  });
});

test("a caller cannot leave the tool's path or change what the server fixes", async () => {
  const [follow, answer] = forms["Link header"];
  serve(answer);
  expect(resumeOf(await follow({}))).toMatch(/:at=5$/);
  await follow({ resume: "0:at=5&ten%61nt=theirs" });
  await follow({ resume: `0:${api.url}/admin` });
  expect(api.requests[1].url).toBe(`/a?at=5&tenant=ours&k=${KEY}`);
  expect(api.requests[2].url).toMatch(/^\/a\?/);
  for (const resume of ["next", "0@{", '0@{"href":"/admin"}'])
    await expect(follow({ resume })).rejects.toThrow("resume takes only");
});

test("a link to another origin is not followed", async () => {
  await using other = await mockApi();
  api.answer({ body: from(0), headers: { link: `<${other.url}/b>; rel=next` } });
  const reply = await linked({ items: "" })({ maxItems: 10 });
  expect([reply.data, other.requests]).toEqual([from(0), []]);
  expect(reply.notes.at(-1)).toContain("not this API's origin");
});

test("a cut result and a wrong choice both show the paths to choose from", async () => {
  api.answer({ body: { items: ALL.map((item) => ({ ...item, owner: { name: "n" } })) } });
  const reply = await client.send({ path: "/a" }, context);
  const paths = "items, items.id, items.text, items.owner, items.owner.name.";
  vi.stubEnv("MAX_RESULT_CHARS", "1500");
  const [, note] = toolReply(reply, { fields: "keep_fields" }).content;
  expect(note.text).toContain("keep_fields");
  expect(note.text).toContain(paths);
  const chosen = chooseFields(reply, ["items.id", "name"]);
  expect(chosen.data.items[22]).toEqual({ id: 22 });
  const told = `The request succeeded, but these fields to keep match nothing: name. Its paths are: ${paths}`;
  expect(chosen.notes).toEqual([told]);
  // With no empty object before it, which would pass for the reply.
  expect(toolReply(chooseFields(reply, ["name"]))).toBe(told);
});
