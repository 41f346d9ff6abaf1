import { error, isError } from "../check/problem.ts";
import { type Compilation, compile } from "../compile.ts";
import { describeError } from "./failure.ts";
import { type Input, type InputOptions, readInput } from "./input.ts";
import { counted } from "../counted.ts";
import { problemLine } from "./problems.ts";
import { tuneForOneRun } from "./tune.ts";

export type CheckOptions = InputOptions & { json?: boolean };

/** Prints a project's problems. Says whether it is free of errors. */
export async function check(path: string, options: CheckOptions): Promise<boolean> {
  tuneForOneRun();
  if (options.json) return checkAsJson(path, options);
  const { project, report } = await readInput(path, options);
  if (report) console.log(report.join("\n"));
  const { problems } = compile(project);
  const errors = problems.filter(isError);
  const warnings = problems.filter((problem) => !isError(problem));
  // Errors go last, where they are still on the screen after a long list.
  const lines = [...warnings, ...errors].map((problem) => problemLine(project, problem));
  const totals = `${counted(errors.length, "error")}, ${counted(warnings.length, "warning")}.`;
  console.log(problems.length > 0 ? [...lines, totals].join("\n") : "No problems.");
  return errors.length === 0;
}

async function checkAsJson(path: string, options: CheckOptions): Promise<boolean> {
  const { problems, leftOut, notes } = await findProblems(path, options);
  const ok = !problems.some(isError);
  console.log(JSON.stringify({ ok, problems, leftOut, notes }, null, 2));
  return ok;
}

/** A file that cannot be read is a problem too, so that a script always gets JSON. */
async function findProblems(
  path: string,
  options: CheckOptions,
): Promise<Pick<Compilation, "problems" | "leftOut"> & Pick<Input, "notes">> {
  try {
    const { project, notes } = await readInput(path, options);
    const { problems, leftOut } = compile(project);
    return { problems, leftOut, notes };
  } catch (cause) {
    return { problems: [error("unreadable-file", [], describeError(cause))], leftOut: [] };
  }
}
