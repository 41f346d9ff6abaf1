import { type GraphqlJs, takeGraphqlJsFrom } from "../../graphql/package.ts";

declare function importScripts(url: string): void;
/** What that script defines. See scripts/page.ts. */
declare const GRAPHQL_JS: GraphqlJs;

takeGraphqlJsFrom(() => {
  try {
    importScripts("graphql.js");
  } catch (cause) {
    throw new Error("The code for GraphQL could not be fetched. Try again once you are online.", {
      cause,
    });
  }
  return GRAPHQL_JS;
});
