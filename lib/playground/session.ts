import { compile } from "../compile.ts";
import type { GeneratedFile } from "../emit/file.ts";
import { memoize } from "../memo.ts";
import type { Project } from "../project/types.ts";
import type { Conditions } from "../runtime/project/test/conditions.ts";
import { unlessAborted } from "../runtime/api/send/transport.ts";
import { targetFacts } from "../targets/facts.ts";
import { type Copies, copiesFor, type CopyOptions } from "./database/copies.ts";
import {
  type Answer,
  answerFormat,
  type Call,
  eventFormat,
  type HttpReply,
  type HttpRequest,
  NotSent,
  requestFormat,
  type SandboxEvent,
} from "./messages.ts";
import { prepareSandbox, type Sandbox, takeSandbox } from "./sandbox.ts";
import { scriptsFor, sourcesOf } from "./scripts.ts";
import { listTools } from "./tool-list.ts";

/** A started server. What its handlers keep in memory lasts as long as it does. */
export type Session = {
  sandbox: Sandbox;
  sent: Set<string>;
  files: readonly GeneratedFile[];
  copies: Copies;
};

export type Job = {
  call: Call;
  /** The project's tool that the call ends at, directly or through search mode. */
  tool?: string;
  /** For a server of its own: what it runs under, in place of the browser's clock, zone and locale. */
  conditions?: Conditions;
  signal?: AbortSignal;
  /** `signal` aborts when the call is over. */
  fetch(request: HttpRequest, signal: AbortSignal): Promise<HttpReply>;
  confirm(question: string): Promise<boolean>;
  report?(event: SandboxEvent): void;
};

const MOST_REQUESTS = 50;
const CANCEL_GRACE_MS = 1000;
/** The next sandbox starts once the result is on the screen, so as not to hold it up. */
const SPARE_DELAY_MS = 100;

/** The project as the sandbox runs it: handlers are the same files on every target. */
export const runnable = memoize((project: Project): Project =>
  targetFacts[project.server.target].runsOnWebApis
    ? project
    : {
        ...project,
        server: { ...project.server, target: "sdk-2" },
        tools: project.tools.map((tool) =>
          tool.view && !targetFacts[project.server.target].hasViews
            ? { ...tool, view: undefined }
            : tool,
        ),
      },
);

export async function startSession(
  project: Project,
  environment: Record<string, string>,
  databases: CopyOptions = {},
): Promise<Session> {
  const sandbox = await takeSandbox(runnable(project).server.target);
  const copies = copiesFor(project, databases);
  const { files } = compile(runnable(project));
  const session = { sandbox, sent: new Set<string>(), files, copies };
  Object.assign(sandbox.offered, { query: copies.run, interrupt: copies.interrupt });
  sandbox.onStop = copies.close;
  sandbox.offered.scripts = (path) => scriptsFor(session.files, [String(path)], session.sent);
  // If this fails, so does the call that follows it.
  sandbox.call("setEnvironment", { ...environment, ...copies.environment }).catch(() => {});
  return session;
}

/** Whether the session runs this project's code. A saved example, for one, changes none of it. */
export function isCurrent({ sandbox, files }: Session, project: Project): boolean {
  const [before, now] = [sourcesOf(files), sourcesOf(compile(runnable(project)).files)];
  const isSame = ([path, file]: [string, GeneratedFile]): boolean =>
    before.get(path) === file || before.get(path)?.text() === file.text();
  return !sandbox.isStopped && before.size === now.size && [...now].every(isSame);
}

/** Only what the call needs is listed: one tool, unless the answer depends on them all. */
function listsFor(project: Project, { call, tool }: Job): { tool?: string; toolList?: string } {
  if (call.method === "resources/read" || call.method === "prompts/get") return {};
  const entries = listTools(project, compile(runnable(project)).files, tool);
  const isSearched = tool === undefined || project.server.searchMode;
  return isSearched ? { toolList: `[${entries.join(",")}]` } : { tool: entries[0] };
}

/** Fails when the sandbox is stopped. An error of the protocol is an answer like any other. */
export async function runJob(session: Session, project: Project, job: Job): Promise<Answer> {
  const { sandbox } = session;
  const over = new AbortController();
  let requests = 0;
  Object.assign(sandbox.offered, {
    report: (event) => over.signal.aborted || job.report?.(eventFormat.parse(event)),
    confirm: (question) => !over.signal.aborted && job.confirm(String(question)),
    fetch(request) {
      if (over.signal.aborted) throw new NotSent("The call is over, so no request was sent.");
      if (++requests > MOST_REQUESTS)
        throw new NotSent(`The page answers at most ${MOST_REQUESTS} requests in one call.`);
      return job.fetch(requestFormat.parse(request), over.signal);
    },
  } satisfies Sandbox["offered"]);

  let grace: ReturnType<typeof setTimeout> | undefined;
  function cancel(): void {
    sandbox.call("cancel", undefined).catch(() => {});
    grace = setTimeout(() => sandbox.stop("The call was cancelled."), CANCEL_GRACE_MS);
  }
  job.signal?.addEventListener("abort", cancel, { signal: over.signal });
  try {
    if (job.conditions) await sandbox.call("setConditions", job.conditions);
    // Ahead of the call, whose time and time limit are then its own.
    if (job.call.method !== "listing")
      await unlessAborted(session.copies.load(), job.signal ?? over.signal);
    const lists = listsFor(project, job);
    job.signal?.throwIfAborted();
    return answerFormat.parse(await sandbox.call("run", { call: job.call, ...lists }));
  } finally {
    clearTimeout(grace);
    over.abort();
    setTimeout(() => prepareSandbox(runnable(project).server.target), SPARE_DELAY_MS);
  }
}

/** Runs a job on a server that is started for it alone. */
export async function runAlone(
  project: Project,
  environment: Record<string, string>,
  job: Job,
  databases?: CopyOptions,
): Promise<Answer> {
  const session = await startSession(project, environment, databases);
  return runJob(session, project, job).finally(() => session.sandbox.stop("The call is over."));
}
