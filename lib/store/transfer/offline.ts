import { hasGraphql } from "../load-graphql.ts";
import { currentProject, useProject } from "../project.ts";
import { startZipper } from "./zipper.ts";

/**
 * Fetches what it takes to open a saved project and to take it out as a file, a link or a zip, so that
 * none of them needs the network later. What fails here is reported when it is asked for.
 */
export function prepareForOffline(): void {
  startZipper();
  const stop = useProject.subscribe(prepareZipperForGraphql);
  function prepareZipperForGraphql(): void {
    if (!hasGraphql(currentProject())) return;
    stop();
    startZipper().worker.postMessage("graphql");
  }
  prepareZipperForGraphql();
  void Promise.allSettled([
    import("../../project/format/save.ts"),
    import("../../output/design/hash.ts"),
    import("../../project/load/load.ts"),
    import("../../project/load/link.ts"),
    import("../../behaviours/graphql/share.ts"),
    import("../databases/load-checking.ts"),
  ]);
}
