// The page cannot wait for the package in the middle of an edit, so it loads before a project comes in.
import { takeGraphqlJsFrom } from "../graphql/package.ts";
import type { Project } from "../project/types.ts";

export const hasGraphql = ({ apis, tools, resources }: Project): boolean =>
  [apis, tools, resources].some((items) => items.some(({ graphql }) => graphql));

export async function loadGraphql(): Promise<true> {
  const exported = await import("../graphql/package-exports.ts");
  takeGraphqlJsFrom(() => exported);
  return true;
}

export async function loadGraphqlFor(project: Project): Promise<void> {
  if (hasGraphql(project)) await loadGraphql();
}
