import { create } from "zustand";
import type { SourceFile } from "../../import/sources/sources.ts";
import { privatePart } from "../../output/private.ts";
import type { Side } from "../../output/design/merge.ts";
import type { Choices, Design } from "../../output/update.ts";
import { setAt } from "../../edit/paths.ts";
import type { Project } from "../../project/types.ts";
import { fail, type Result } from "../../result.ts";
import { ancestors, noteAncestors } from "../saving/ancestors.ts";
import { prepareCompiler } from "../compiling/compilation.ts";
import { loadGraphqlFor } from "../load-graphql.ts";
import { notify, offerUndo } from "../screen/notice.ts";
import { commit, currentProject, edit } from "../project.ts";
import { markOpenProject, openProject } from "../saving/projects.ts";
import { runWorker } from "./run-worker.ts";
import { saveFile } from "./save-file.ts";
import type { Review, UpdateRequest } from "./update.worker.ts";
import { closeDialog } from "../screen/view.ts";

type UpdateState = {
  given?: { files: SourceFile[]; label: string; open: Project; choices: Choices };
  isBusy?: boolean;
  review?: Review;
  refusal?: string;
};

export const useUpdate = create<UpdateState>(() => ({}));

let work = new AbortController();

/** Ends what is under way, and forgets the owner's files. */
export function resetUpdate(state: UpdateState = {}): AbortSignal {
  work.abort();
  work = new AbortController();
  useUpdate.setState(state, true);
  return work.signal;
}

/** A folder's files arrive late, as it has to be walked. */
export async function reviewUpdate(
  pending: SourceFile[] | Promise<SourceFile[]>,
  label: string,
  choices: Choices = {},
): Promise<void> {
  const signal = resetUpdate({ ...useUpdate.getState(), isBusy: true, refusal: undefined });
  const open = currentProject();
  let files: SourceFile[] = [];
  async function ask(): Promise<Result<Review>> {
    files = (await pending).filter(({ path }) => !privatePart(path));
    const request: UpdateRequest = { files, open, choices, ancestors: await ancestors() };
    const answer = await runWorker<Result<Review>>("update", request);
    if (answer.ok) await loadGraphqlFor(answer.value.project);
    if (answer.ok && answer.value.design === "folder") {
      await prepareCompiler(answer.value.project, signal, () => {});
    }
    return answer;
  }
  const answer = await ask().catch((cause: unknown) => fail(String(cause)));
  if (signal.aborted) return;
  resetUpdate(
    answer.ok
      ? { given: { files, label, open, choices }, review: answer.value }
      : { refusal: `${label}: ${answer.message}` },
  );
}

function repeatReview(choices: Choices): void {
  const { given } = useUpdate.getState();
  if (given) void reviewUpdate(given.files, given.label, choices);
}

export const chooseDesign = (design: Design): void => repeatReview({ design });

export function chooseSide(keys: readonly string[], side: Side): void {
  const { choices } = useUpdate.getState().given ?? {};
  const sides = { ...choices?.sides, ...Object.fromEntries(keys.map((key) => [key, side])) };
  repeatReview({ ...choices, sides });
}

export function finishUpdate({ zip, design, project, taken, isMerged, from }: Review): void {
  const { given } = useUpdate.getState();
  // Another tab can change the project while the review is open.
  if (given && given.open !== currentProject()) return repeatReview({});
  closeDialog();
  saveFile(zip.name, zip.bytes);
  if (design === "folder") {
    openProject(project, `Opened ${project.server.name}`);
  } else if (isMerged) {
    commit(project);
    offerUndo("The folder's changes are now in the form");
  } else if (taken.length > 0) {
    edit((open) => taken.reduce((edited, { at, code }) => setAt(edited, at, code), open));
    const files = taken.length === 1 ? "1 edited file is" : `${taken.length} edited files are`;
    offerUndo(`${files} now in the form`);
  } else {
    notify({ message: `Downloaded ${zip.name}` });
  }
  if (currentProject() !== given?.open) markOpenProject({ isUntrusted: true });
  noteAncestors(currentProject(), from ? [from] : []);
}
