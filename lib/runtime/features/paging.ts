import type { Feature } from "../dispatch.ts";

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
      if (!key) return proceed();
      const cursor = (request.params?.cursor as string | undefined) || "0";
      if (!/^\d{1,9}$/.test(cursor)) {
        const message = "This cursor is not from this server. List again without one.";
        throw Object.assign(new Error(message), { code: INVALID_PARAMS });
      }
      const result = await proceed();
      const items = result[key] as unknown[];
      const end = Number(cursor) + pageSize;
      return {
        ...result,
        [key]: items.slice(Number(cursor), end),
        ...(end < items.length && { nextCursor: String(end) }),
      };
    },
  };
}
