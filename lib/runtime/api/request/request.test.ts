import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bytes, form, json, text, unlessEmpty } from "./bodies.ts";
import { int64, parseJson, stringifyJson } from "../json.ts";
import { keepFields } from "../reply/keep.ts";
import { file, multipart } from "./multipart.ts";
import { buildRequest } from "./request.ts";
import { styled } from "./styles.ts";

const base = new URL("http://127.0.0.1:9/v1/");
const build = (request) => buildRequest({ path: "/", ...request }, base);
const target = (request) => build(request).url.href.slice(base.origin.length);
const colors = [null, "blue", ["blue", "black", "brown"], { R: 100, G: 200, B: 150 }];

describe("OpenAPI's style table", () => {
  test.each([
    ["matrix", false, ";color ;color=blue ;color=blue,black,brown ;color=R,100,G,200,B,150"],
    ["matrix", true, ";color ;color=blue ;color=blue;color=black;color=brown ;R=100;G=200;B=150"],
    ["label", false, ". .blue .blue,black,brown .R,100,G,200,B,150"],
    ["label", true, ". .blue .blue.black.brown .R=100.G=200.B=150"],
    ["simple", false, " blue blue,black,brown R,100,G,200,B,150"],
    ["simple", true, " blue blue,black,brown R=100,G=200,B=150"],
    ["pipeDelimited", false, " blue blue%7Cblack%7Cbrown R%7C100%7CG%7C200%7CB%7C150"],
  ])("path: %s, explode %s", (style, explode, row) => {
    const sent = colors.map((color) =>
      target({ path: "/x{color}", params: { color: styled(color, { style, explode }) } }),
    );
    expect(sent).toEqual(row.split(" ").map((cell) => `/v1/x${cell}`));
  });

  test.each([
    [{ explode: false }, "color= color=blue color=blue,black,brown color=R,100,G,200,B,150"],
    [{}, "color= color=blue color=blue&color=black&color=brown R=100&G=200&B=150"],
    [
      { style: "spaceDelimited" },
      "color= color=blue color=blue%20black%20brown color=R%20100%20G%20200%20B%20150",
    ],
    [
      { style: "pipeDelimited" },
      "color= color=blue color=blue%7Cblack%7Cbrown color=R%7C100%7CG%7C200%7CB%7C150",
    ],
    [
      { style: "tabDelimited" },
      "color= color=blue color=blue%09black%09brown color=R%09100%09G%09200%09B%09150",
    ],
    [
      { style: "pipeDelimited", explode: true },
      "color= color=blue color=blue&color=black&color=brown R=100&G=200&B=150",
    ],
    [
      { style: "deepObject" },
      "color= color=blue color%5B0%5D=blue&color%5B1%5D=black&color%5B2%5D=brown color%5BR%5D=100&color%5BG%5D=200&color%5BB%5D=150",
    ],
  ])("query and form: %j", (style, row) => {
    const sent = colors.map((color) =>
      build({ query: { color: styled(color, style) } }).url.search.slice(1),
    );
    expect(sent).toEqual(row.split(" "));
    const fields = colors.map((color) => ({ color: styled(color, { style: "form", ...style }) }));
    expect(fields.map((each) => form(each).content)).toEqual(row.split(" "));
  });

  test.each([
    [{}, ["", "blue", "blue,black,brown", "R,100,G,200,B,150"]],
    [{ explode: true }, ["", "blue", "blue,black,brown", "R=100,G=200,B=150"]],
    [{ style: "spaceDelimited" }, ["", "blue", "blue black brown", "R 100 G 200 B 150"]],
  ])("header: %j", (style, row) => {
    expect(
      colors.map((color) =>
        build({ headers: { color: styled(color, style) } }).headers.get("color"),
      ),
    ).toEqual(row);
  });

  test.each([
    [
      { explode: false },
      ["color=", "color=blue", "color=blue,black,brown", "color=R,100,G,200,B,150"],
    ],
    [
      { style: "cookie" },
      ["color=", "color=blue", "color=blue; color=black; color=brown", "R=100; G=200; B=150"],
    ],
  ])("cookie: %j", (style, row) => {
    expect(
      colors.map((color) =>
        build({ cookies: { color: styled(color, style) } }).headers.get("cookie"),
      ),
    ).toEqual(row);
  });
});

describe("the address", () => {
  test("false, 0, empty text and null are sent, and what is left out is not", () => {
    const query = { a: false, b: 0, c: "", d: null, e: undefined, constructor: {}.constructor };
    expect(target({ query })).toBe("/v1/?a=false&b=0&c=&d=");
  });

  test("allowReserved keeps what cannot end the value", () => {
    const value = styled("a/b:c?d#e&f+g%41%", { allowReserved: true });
    expect(target({ path: "/{p}", params: { p: value }, query: { q: value } })).toBe(
      "/v1/a/b:c%3Fd%23e&f+g%41%25?q=a/b:c?d%23e%26f%2Bg%41%25",
    );
  });

  test("a parameter with a media type, and a nested deepObject", () => {
    const query = {
      f: styled({ a: [1] }, { contentType: "application/json" }),
      d: styled({ a: { b: ["x"] } }, { style: "deepObject" }),
    };
    expect(decodeURIComponent(target({ query }))).toBe('/v1/?f={"a":[1]}&d[a][b][0]=x');
  });

  test("a path's own query stays and its fragment goes", () => {
    expect(target({ path: "/a?beta=true#label", query: { b: 1 } })).toBe("/v1/a?beta=true&b=1");
    expect(buildRequest({ path: "/a" }, new URL("http://127.0.0.1:9/v1?v=2")).url.href).toMatch(
      /\/v1\/a\?v=2$/,
    );
  });

  test.each(["", ".", "..", "../admin", "a/../b", "..\\x", null, []].map((id) => [id]))(
    "%j is refused in a path",
    (id) => {
      expect(() => build({ path: "/a/{id}", params: { id } })).toThrow(
        "{id} in the path cannot be",
      );
    },
  );

  test("dots cannot be put together, or slip through encoded", () => {
    expect(() => build({ path: "/{a}{b}", params: { a: ".", b: "." } })).toThrow("cannot be");
    expect(() => build({ path: "/{a}", params: { a: styled(".", { style: "label" }) } })).toThrow(
      "cannot be",
    );
    expect(() =>
      build({ path: "/{a}", params: { a: styled("x/%2E%2e", { allowReserved: true }) } }),
    ).toThrow("cannot be");
  });

  test("an unfilled path and another origin are refused", () => {
    expect(() => build({ path: "/{id}" })).toThrow('needs a value for "id"');
    expect(() => build({ path: "http://127.0.0.1:10/a" })).toThrow("not this API's origin");
    expect(build({ path: "//127.0.0.1:10/a" }).url.origin).toBe(base.origin);
  });

  test("any text arrives whole, and in its own place", () => {
    const property = fc.property(fc.string({ unit: "binary", minLength: 1 }), (value) => {
      fc.pre(!/(^|[/\\])\.\.?([/\\]|$)/.test(value));
      const { url } = build({ path: "/{a}/end", params: { a: value }, query: { [value]: value } });
      expect(url.pathname.split("/").map(decodeURIComponent)).toEqual(["", "v1", value, "end"]);
      expect([...url.searchParams]).toEqual([[value, value]]);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

test("a value cannot add a header or a cookie, and the error does not show it", () => {
  expect(() => build({ headers: { a: "x\r\nb: y" } })).toThrow(
    /^The header "a" cannot hold a line break[^:]*$/,
  );
  expect(build({ cookies: { a: "1; b=2" } }).headers.get("cookie")).toBe("a=1%3B%20b%3D2");
  expect(() => build({ cookies: { a: styled("1; b=2", { style: "cookie" }) } })).toThrow(
    'cannot hold a ";"',
  );
});

describe("bodies", () => {
  test("a form repeats lists and sends objects as JSON", () => {
    const fields = {
      a: "x & y",
      b: [1, 2],
      c: { d: 1 },
      e: styled("s", { contentType: "application/json" }),
      f: undefined,
    };
    expect(form(fields).content).toBe("a=x%20%26%20y&b=1&b=2&c=%7B%22d%22%3A1%7D&e=%22s%22");
  });

  test("null is a body, and what is left out is none", () => {
    expect(json(null).content).toBe("null");
    expect([json, text, bytes, form, multipart].map((make) => make(undefined))).toEqual(
      Array(5).fill(undefined),
    );
    expect(json(unlessEmpty({ a: undefined }))).toBeUndefined();
    expect(json(unlessEmpty({ a: 0 })).content).toBe('{"a":0}');
  });

  test("bytes come from base64", () => {
    expect(bytes("AP/+").content).toEqual(Uint8Array.of(0, 255, 254));
    expect(() => bytes("not base64!")).toThrow("The body is not base64");
  });

  test("multipart has typed parts, and a file for each item", async () => {
    const body = multipart({
      'a"\r\n': "one",
      size: { dpi: 300 },
      tags: styled(["x", "y"], { explode: false }),
      scans: file(["AP8=", "aGk="], { fileName: "s.png", contentType: "image/png" }),
      absent: file(undefined),
    });
    const parts = await new Response(body.content, {
      headers: { "content-type": body.type },
    }).formData();
    expect([...parts.keys()]).toEqual(['a"\r\n', "size", "tags", "scans", "scans"]);
    expect(parts.get("tags")).toBe("x,y");
    expect(await body.content.text()).toContain(
      'name="size"\r\nContent-Type: application/json\r\n\r\n{"dpi":300}',
    );
    const scan = parts.get("scans");
    expect([scan.name, scan.type, ...new Uint8Array(await scan.arrayBuffer())]).toEqual([
      "s.png",
      "image/png",
      0,
      255,
    ]);
  });
});

describe("64-bit integers", () => {
  const big = "9007199254740993";

  test("are sent as numbers, only where the request says", () => {
    const value = { id: big, name: big, rows: [{ by: { a: big } }], none: null };
    expect(stringifyJson(int64(value, ["id"], ["rows", "by", "*"], ["none"]))).toBe(
      `{"id":${big},"name":"${big}","rows":[{"by":{"a":${big}}}],"none":null}`,
    );
    expect(stringifyJson(int64([big, 1, "x"]))).toBe(`[${big},1,"x"]`);
  });

  test("keep their digits in a reply, and other values stay as they are", () => {
    expect(
      parseJson(`[${big},-${big},9007199254740991,0.12345678901234567,"\\" ${big}",1e300]`),
    ).toEqual([big, `-${big}`, 9007199254740991, 0.12345678901234566, `" ${big}`, 1e300]);
  });

  test("are found after megabytes of escapes", () => {
    expect(parseJson(`["${"\\n".repeat(4_500_000)}",${big}]`)[1]).toBe(big);
  });
});

test("kept fields pass through lists, and may have dots in their keys", () => {
  const data = {
    items: [{ id: 1, x: 2, by: { a: { n: 1, m: 2 } } }],
    "@odata.next": "u",
    other: 1,
  };
  expect(keepFields(data, ["items.id", "items.by.*.n", "@odata.next"])).toEqual({
    items: [{ id: 1, by: { a: { n: 1 } } }],
    "@odata.next": "u",
  });
});
