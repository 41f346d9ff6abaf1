import { LINK_PREFIX } from "../project/choices.ts";
import { ok, type Result } from "../result.ts";
import { reportFailure } from "./notice.ts";
import { currentProject } from "./project.ts";
import { openProject } from "./projects.ts";

export async function makeLink(): Promise<Result<string>> {
  const fragment = await (await import("../project/link.ts")).fragmentOf(currentProject());
  return fragment.ok ? ok(location.origin + location.pathname + fragment.value) : fragment;
}

/** Opens the project in the page's address, if there is one. */
export async function openLink(): Promise<void> {
  const { hash, pathname, search } = location;
  if (!hash.startsWith(LINK_PREFIX)) return;
  const failure = "The link was not opened";
  try {
    const loaded = await (await import("../project/link.ts")).readFragment(hash);
    if (loaded.ok) openProject(loaded.value, "Opened the link as a new project");
    else reportFailure(failure, loaded.message);
    // Or each reload would open it again.
    history.replaceState(null, "", pathname + search);
  } catch (cause) {
    reportFailure(failure, cause);
  }
}
