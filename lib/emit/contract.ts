import type { Plan } from "../plan/plan.ts";
import { isTemplate } from "../project/uri.ts";
import { searchListing } from "../runtime/search-listing.ts";
import { lines, paragraphs, ts, value } from "./code.ts";
import { lazyModule, type Module } from "./module.ts";
import { listedUri } from "./resource.ts";
import { annotationHints } from "./tool.ts";

/** What the generated tests expect to find. */
export function contractModule(plan: Plan): Module {
  return lazyModule("test/contract.ts", () => {
    const { searchPrefix } = plan;
    const tools = plan.tools.map(({ item }) => ({
      name: item.name,
      annotations: annotationHints(item),
    }));
    const resources = plan.resources.map(({ item }) => item);
    const prompts = plan.prompts.map(({ item }) => item);
    const names = (items: { name: string }[]): string[] => items.map(({ name }) => name);
    const templates = resources.filter(({ uri }) => isTemplate(uri));
    const fixed = resources.filter(
      ({ uri, behaviour }) => !isTemplate(uri) && behaviour === "fixed",
    );
    return paragraphs([
      lines([
        ts`export const tools: string[] = ${value(names(searchPrefix === undefined ? tools : searchListing(searchPrefix, tools)))};`,
        ts`export const templates: string[] = ${value(templates.map(listedUri))};`,
        ts`export const prompts: string[] = ${value(names(prompts))};`,
      ]),
      lines([
        ts`// These run none of your handlers, so the tests can call them.`,
        ts`export const fixedResources: string[] = ${value(fixed.map(listedUri))};`,
        ts`export const fixedPrompts: string[] = ${value(names(prompts.filter(({ behaviour }) => behaviour === "messages")))};`,
      ]),
    ]);
  });
}
