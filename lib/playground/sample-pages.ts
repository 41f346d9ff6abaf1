import type { Paging } from "../project/types.ts";
import { withValueAt } from "../runtime/api/request/bodies.ts";
import type { SampleReply } from "./messages.ts";

const PAGES = [[{ id: 1 }, { id: 2 }], [{ id: 3 }]];

/** A key such as "@odata.nextLink" has dots of its own. */
const keysOf = (path: string): string[] => path.match(/@.*|[^.]+/g) ?? [];

/** A short list in the tool's own form of pages, so that following them can be tried at once. */
export function samplePages({ by, items, next, more, total }: Paging): SampleReply[] {
  const isNumbered = by === "page" || by === "offset";
  const endsUnsaid = !more && (by === "item" || (isNumbered && !total));
  return [...PAGES, ...(endsUnsaid ? [[]] : [])].map((list, index) => {
    const hasNext = index < PAGES.length - 1;
    const lead = by === "link" ? "?page=2" : "page-2";
    const listed = by === "item" && next ? list.map(({ id }) => ({ [next]: id })) : list;
    const beside: [string | undefined, unknown][] = [
      [by === "cursor" || by === "link" ? next : undefined, hasNext ? lead : null],
      [isNumbered ? total : undefined, by === "page" ? PAGES.length : PAGES.flat().length],
      [more, hasNext],
    ];
    const body = beside.reduce(
      (whole, [path, value]) => (path ? withValueAt(whole, keysOf(path), value) : whole),
      withValueAt({}, keysOf(items), listed),
    );
    return {
      status: 200,
      contentType: "application/json",
      headers: by === "link" && !next && hasNext ? `Link: <${lead}>; rel="next"` : "",
      body: JSON.stringify(body, null, 2),
    };
  });
}
