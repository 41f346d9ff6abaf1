import { type GraphqlJs, takeGraphqlJsFrom } from "../../graphql/package.ts";

declare function importScripts(url: string): void;
/** What that script defines. See scripts/page.ts. */
declare const GRAPHQL_JS: GraphqlJs;

takeGraphqlJsFrom(() => {
  importScripts("graphql.js");
  return GRAPHQL_JS;
});
