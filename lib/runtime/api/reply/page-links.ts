// Follows pages whose reply gives the next one's address, in its Link header or in a field.
import type { Context } from "../../core/context.ts";
import { nextLinkOf } from "./headers.ts";
import { nextOf, walkPages, type PageShape, type Walk, type Wanted } from "./pages.ts";
import type { Reply } from "./reply.ts";
import type { ApiRequest } from "../request/request.ts";
import { parametersOf, queryString } from "../request/styles.ts";

export type Links = PageShape & {
  /** The query's names that the server decides. No link and no caller changes them. */
  fixed?: string[];
};

const MASKED = /(\[|%5B)secret(\]|%5D)/i;

/**
 * A position is the query for the request's own path, or else a URL. A caller can only ever give
 * the first, since with a URL it could read any path of the API.
 */
export function followLinks<Name extends string>(
  api: { send(request: ApiRequest<Name>, context: Context): Promise<Reply> },
  request: ApiRequest<Name>,
  links: Links,
  wanted: Wanted,
  context: Context,
): Promise<Reply> {
  const { fixed = [] } = links;
  const own = typeof request.query === "string" ? [] : parametersOf(request.query);
  const fixedQuery = queryString(own.filter(({ name }) => fixed.includes(name)));
  // A credential that a link repeats is masked there, and is added again when it is sent.
  const openPart = (query: string): string[] =>
    query.split("&").filter((pair) => {
      const [name = ""] = new URLSearchParams(pair).keys();
      return (
        name &&
        !fixed.includes(name.replace(/\[.*/s, "")) &&
        !fixed.includes(name) &&
        !MASKED.test(pair)
      );
    });
  const queryOf = (query: string): string =>
    [...openPart(query), fixedQuery].filter(Boolean).join("&");

  const walk: Walk = {
    send(position) {
      if (!(position instanceof URL)) {
        const query = typeof position === "string" ? queryOf(position) : request.query;
        return api.send({ ...request, query }, context);
      }
      const path = position.origin + position.pathname;
      return api.send({ ...request, path, query: queryOf(position.search.slice(1)) }, context);
    },
    after(position, reply) {
      const link = links.next ? nextOf(reply, links.next) : nextLinkOf(reply);
      if (typeof link !== "string" || !URL.canParse(link, reply.url)) return undefined;
      const url = new URL(link, reply.url);
      const isOwnPath =
        !(position instanceof URL) &&
        (url.pathname === new URL(reply.url ?? url).pathname || MASKED.test(url.pathname));
      return isOwnPath ? openPart(url.search.slice(1)).join("&") : url;
    },
    isResumable: (position) => typeof position === "string",
  };
  return walkPages(walk, links, wanted, context);
}
