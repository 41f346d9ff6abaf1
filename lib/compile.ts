import { check, errorsOf } from "./check/check.ts";
import { checkListing, type ListingCost } from "./check/registrations/listing.ts";
import type { Problem } from "./check/problem.ts";
import { emit } from "./emit/emit.ts";
import type { codeKeys, GeneratedFile } from "./emit/file.ts";
import { findHandler } from "./emit/registrations/handlers.ts";
import { importedFiles } from "./emit/project/imported-files.ts";
import { listingCost } from "./emit/registrations/listing.ts";
import { type Route, routesOf } from "./emit/hosts/route.ts";
import { type Setup, setupOf } from "./emit/hosts/setup.ts";
import { servedView } from "./emit/views/files.ts";
import { memoize, once } from "./memo.ts";
import type { LeftOut } from "./plan/left-out.ts";
import { plan } from "./plan/plan.ts";
import type { Project } from "./project/types.ts";

export type Compilation = {
  project: Project;
  /** What leaves something out. Unlike `problems`, this does not need the cost of the tool list. */
  errors: Problem[];
  readonly problems: Problem[];
  leftOut: LeftOut[];
  readonly listingCost: ListingCost;
  /** The name of the folder that holds the files. */
  folder: string;
  /** How a host reaches the server, by each transport that it serves. */
  routes: Route[];
  setup: (transport: Route["transport"]) => Setup;
  /** Sorted by path. Each prints its text when it is first asked for it. */
  readonly files: GeneratedFile[];
  /** The code to edit for a registration: its own, or a stub while it is unwritten. */
  handlerOf: (
    id: string,
    role?: keyof typeof codeKeys,
  ) => { path: string; text: string } | undefined;
  /** The document that the server gives for a tool's view. */
  viewOf: (id: string) => string | undefined;
  /** The text, by path, of the files that own code at a path leads to. */
  importedBy: (path: string, code: string) => Map<string, string>;
};

/** The only way from a project to its problems and files. The same project gives the same bytes. */
export const compile = memoize((project: Project): Compilation => {
  const errors = errorsOf(project);
  const planned = plan(project, errors);
  const cost = once(() => listingCost(planned));
  const problems = once(() => [...check(project), ...checkListing(project, cost)]);
  const files = once(() => emit(planned));
  return {
    project,
    errors,
    get problems() {
      return problems();
    },
    get listingCost() {
      return cost();
    },
    leftOut: planned.leftOut,
    folder: planned.folder,
    routes: routesOf(planned),
    setup: (transport) => setupOf(planned, transport),
    get files() {
      return files();
    },
    importedBy: (path, code) => importedFiles(planned, path, code),
    viewOf: (id) => servedView(planned, id),
    handlerOf(id, role = "handler") {
      const handler = findHandler(planned, id, role);
      return handler && { path: handler.path, text: handler.text() };
    },
  };
});
