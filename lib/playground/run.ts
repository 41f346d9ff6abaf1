import type { Project } from "../project/types.ts";
import { READING_METHODS } from "../runtime/api/request/request.ts";
import type { JsonObject } from "../schema/types.ts";
import {
  type Answer,
  CLAIMS_VARIABLE,
  type HttpReply,
  type HttpRequest,
  NotSent,
  type SampleReply,
  type SandboxEvent,
} from "./messages.ts";
import { isTokenRequest, toHttpReply, tokenReply } from "./replies.ts";
import { sendForReal } from "./send-for-real.ts";
import { isCurrent, runJob, type Session, startSession } from "./session.ts";
import { environmentOf, secretsOf, type TypedSettings } from "./settings.ts";
import { callFor, type Subject } from "./subjects.ts";

export type Exchange = {
  request: HttpRequest;
  reply?: HttpReply;
  failure?: string;
  isKeptBack?: boolean;
};

export type RunRequest = {
  project: Project;
  subject: Subject;
  args: JsonObject;
  typed: TypedSettings;
  /** One for each request in turn. The last also answers any after it. */
  samples: SampleReply[];
  /** By database: the rows that it starts with, in place of its sample rows. */
  rows?: ReadonlyMap<string, string>;
  /** What queries take from the caller's token. */
  claims?: Record<string, string>;
  /** The one origin that this run may reach. Without it, every request gets a sample reply. */
  realOrigin?: string;
};

export type Run = Omit<RunRequest, "typed"> & {
  secrets: string[];
  events: SandboxEvent[];
  exchanges: Exchange[];
  /** What the server asks of the person, while it waits for the answer. */
  question?: { text: string; answer: (isAllowed: boolean) => void };
  end?: { answer: Answer } | { stopped: string };
};

const MOST_EVENTS = 3_000;

let kept: { session: Session; key: string } | undefined;

export function forgetSession(): void {
  kept?.session.sandbox.stop("The server was restarted.");
  kept = undefined;
}

/** Like a server under a host, it runs on between calls, until its code or its settings change. */
async function sessionFor({
  project,
  typed,
  realOrigin,
  rows,
  claims,
}: RunRequest): Promise<Session> {
  const isReal = realOrigin !== undefined;
  const environment = {
    ...environmentOf(project, typed, isReal),
    ...(claims && { [CLAIMS_VARIABLE]: JSON.stringify(claims) }),
  };
  // A token from a sample reply must not be sent for real.
  const key = JSON.stringify([isReal, environment]);
  if (
    kept?.key === key &&
    isCurrent(kept.session, project) &&
    kept.session.copies.areMadeFrom(project, { rows })
  )
    return kept.session;
  forgetSession();
  const session = await startSession(project, environment, { rows });
  // A cancelled run may have started one meanwhile.
  forgetSession();
  kept = { session, key };
  return session;
}

/** Makes a call, and tells `onChange` of each step. It never fails: the run says how it ended. */
export async function run(
  request: RunRequest,
  signal?: AbortSignal,
  onChange?: (run: Run) => void,
): Promise<Run> {
  const { typed, ...rest } = request;
  const { project, subject, args, samples, realOrigin } = request;
  let current: Run = { ...rest, secrets: secretsOf(project, typed), events: [], exchanges: [] };
  function update(change: Partial<Run>): void {
    if (current.end) return;
    current = { ...current, ...change };
    onChange?.(current);
  }

  async function answerRequest(sent: HttpRequest, over: AbortSignal): Promise<HttpReply> {
    const index = current.exchanges.length;
    const settle = (outcome: Omit<Exchange, "request">): void =>
      update({ exchanges: current.exchanges.toSpliced(index, 1, { request: sent, ...outcome }) });
    const turn = current.exchanges.filter((earlier) => !isTokenRequest(earlier.request)).length;
    settle({});
    try {
      const sample = isTokenRequest(sent)
        ? tokenReply
        : toHttpReply((samples[turn] ?? samples.at(-1)) as SampleReply);
      const answered =
        realOrigin === undefined ? sample : await sendForReal(sent, realOrigin, over);
      settle({ reply: answered });
      return answered;
    } catch (thrown) {
      settle({ failure: (thrown as Error).message, isKeptBack: thrown instanceof NotSent });
      throw thrown;
    }
  }

  const confirm = (text: string): Promise<boolean> =>
    new Promise((resolve) => {
      const answer = (isAllowed: boolean): void => {
        update({ question: undefined });
        resolve(isAllowed);
      };
      update({ question: { text, answer } });
    });

  update({});
  let end: Run["end"];
  try {
    const answer = await runJob(await sessionFor(request), project, {
      call: callFor(subject, args),
      tool: subject.item?.name,
      signal,
      confirm,
      fetch: answerRequest,
      report(event) {
        if (current.events.length < MOST_EVENTS) update({ events: [...current.events, event] });
      },
    });
    end = { answer };
  } catch (thrown) {
    end = { stopped: (thrown as Error).message };
  }
  update({
    question: undefined,
    exchanges: current.exchanges.map((exchange) =>
      exchange.reply ? exchange : { failure: "The call ended before a reply came.", ...exchange },
    ),
    end: signal?.aborted ? { stopped: "The call was cancelled." } : end,
  });
  return current;
}

/** Whether a write left the page, and nothing says what came of it. */
export function isInDoubt(
  { request, failure, isKeptBack }: Exchange,
  { realOrigin }: Run,
): boolean {
  const isWrite = !READING_METHODS.includes(request.method) && !isTokenRequest(request);
  return isWrite && realOrigin !== undefined && failure !== undefined && !isKeptBack;
}

export function needsDownload({ events }: Run): string | undefined {
  return events.find((event) => event.type === "needsDownload")?.reason;
}
