import type { Feature } from "../dispatch.ts";
import type { Result } from "../front.ts";

const INVALID_PARAMS = -32602;

const LISTS = new Map([
  ["tools/list", "tools"],
  ["resources/list", "resources"],
  ["resources/templates/list", "resourceTemplates"],
  ["prompts/list", "prompts"],
]);

/** Sends each list in pages. A cursor is a position, so any process can serve the next page. */
export function paging(pageSize: number): Feature {
  return {
    async step({ request }, proceed) {
      const key = LISTS.get(request.method);
      const result = await proceed();
      if (!key) return result;
      return {
        ...result,
        ...pageOf(key, result[key] as unknown[], request.params?.cursor, pageSize),
      };
    },
  };
}

export function pageOf(key: string, items: unknown[], cursor: unknown, pageSize: number): Result {
  const start = (cursor as string | undefined) || "0";
  if (!/^\d{1,9}$/.test(start)) {
    const message = "This cursor is not from this server. List again without one.";
    throw Object.assign(new Error(message), { code: INVALID_PARAMS });
  }
  const end = Number(start) + pageSize;
  return {
    [key]: items.slice(Number(start), end),
    ...(end < items.length && { nextCursor: String(end) }),
  };
}
