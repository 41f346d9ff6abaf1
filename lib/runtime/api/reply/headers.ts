// What a reply's headers tell a model that its body does not.

type Received = { headers: Headers; data: unknown };

/** The next page, totals, continuation tokens, versions, and where to look for a result. */
const TELLING =
  /(^|[-_])(pages?|pagination|total|count|cursor|continuation|next|offset|has-?more|more-(records|results)|marker|locator|scroll-?id)($|[-_])|(next|total|continuation)(page|count|token|link|items|records|results|partitionkey|rowkey)|^(etag|retry-after|content-range|azure-asyncoperation|((content|operation)-)?location)$/;
/** They matter when there is no body, as after a HEAD or an OPTIONS. */
const TELLING_ALONE = /^(last-modified|allow|content-(type|length))$/;
const ABOUT_THE_CONNECTION =
  /cookie|rate-?limit|quota|cache|(retry|attempt|request|query|error)-count|speed|time$|duration/;

export function describeHeaders({ headers, data }: Received): string[] {
  const told = [...headers].filter(
    ([name, value]) =>
      value &&
      (TELLING.test(name)
        ? !ABOUT_THE_CONNECTION.test(name)
        : data === undefined && value !== "0" && TELLING_ALONE.test(name)),
  );
  const next = nextLinkOf({ headers });
  return [
    ...(next ? [`There is a next page: ${next}`] : []),
    ...told.map(([name, value]) => `${name}: ${value}`),
  ];
}

export function nextLinkOf({ headers }: Pick<Received, "headers">): string | undefined {
  const links = [...(headers.get("link") ?? "").matchAll(/<([^<>]*)>([^<]*)/g)];
  return links.find(([, , about = ""]) => /\brel\s*=\s*(["'][^"']*)?\bnext\b/i.test(about))?.[1];
}

export function fileNameOf({ headers }: Received): string | undefined {
  const disposition = headers.get("content-disposition") ?? "";
  const [, encoded] = /filename\*\s*=\s*"?utf-8'[^']*'([^;"]+)/i.exec(disposition) ?? [];
  const [, quoted, bare] =
    /filename\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^;]+))/i.exec(disposition) ?? [];
  const name = encoded
    ? new URLSearchParams(`name=${encoded.replace(/[+&]/g, encodeURIComponent)}`).get("name")
    : asUtf8(quoted?.replaceAll('\\"', '"') ?? bare?.trim());
  // Only the name: a folder in it is the API's own business.
  return name?.split(/[/\\]/).at(-1) || undefined;
}

/** A header has one character for each byte, and many servers write UTF-8 there. */
function asUtf8(header = ""): string {
  const bytes = Uint8Array.from(header, (character) => character.charCodeAt(0));
  const text = new TextDecoder().decode(bytes);
  return text.includes("\uFFFD") ? header : text;
}
