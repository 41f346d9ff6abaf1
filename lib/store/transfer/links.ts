import { LINK_PREFIX } from "../../project/choices.ts";
import type { Project } from "../../project/types.ts";
import { ok, type Result } from "../../result.ts";
import { loadGraphqlFor } from "../load-graphql.ts";
import { reportFailure } from "../screen/notice.ts";
import { openProject } from "../saving/projects.ts";

export async function makeLink(project: Project): Promise<Result<string>> {
  const { withPrunedSchemas } = await import("../../behaviours/graphql/share.ts");
  const fragment = await (
    await import("../../project/load/link.ts")
  ).fragmentOf(withPrunedSchemas(project));
  return fragment.ok ? ok(location.origin + location.pathname + fragment.value) : fragment;
}

/** The fragment of a share link in pasted text. A description or a command may only mention one. */
export function fragmentIn(pasted: string): string | undefined {
  const text = pasted.trim();
  const at = text.indexOf(LINK_PREFIX);
  return at < 0 || /^curl\b|[{\n]/i.test(text.slice(0, at)) ? undefined : text.slice(at);
}

/** Gives false when the link could not be looked at, so that it is worth another try. */
export async function openFragment(fragment: string): Promise<boolean> {
  const failure = "The link was not opened";
  try {
    const loaded = await (await import("../../project/load/link.ts")).readFragment(fragment);
    if (loaded.ok) await loadGraphqlFor(loaded.value);
    if (loaded.ok)
      openProject(loaded.value, "Opened the link as a new project", { isUntrusted: true });
    else reportFailure(failure, loaded.message);
    return true;
  } catch (cause) {
    reportFailure(failure, cause);
    return false;
  }
}

/** Opens the project in the page's address, if there is one. */
export async function openLink(): Promise<void> {
  const { hash, pathname, search } = location;
  if (!hash.startsWith(LINK_PREFIX)) return;
  // Or each reload would open it again.
  if (await openFragment(hash)) history.replaceState(null, "", pathname + search);
}
