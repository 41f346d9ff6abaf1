import { error } from "../check/problem.ts";
import { type Compilation, compile } from "../compile.ts";
import { describeError } from "./failure.ts";
import { type InputOptions, readInput } from "./input.ts";
import { count, isError, problemLine } from "./problems.ts";

export type CheckOptions = InputOptions & { json?: boolean };

/** Prints a project's problems. Says whether it is free of errors. */
export function check(path: string, options: CheckOptions): boolean {
  if (options.json) return checkAsJson(path, options);
  const { project } = readInput(path, options);
  const { problems } = compile(project);
  const errors = problems.filter(isError);
  const warnings = problems.filter((problem) => !isError(problem));
  // Errors go last, where they are still on the screen after a long list.
  const lines = [...warnings, ...errors].map((problem) => problemLine(project, problem));
  const totals = `${count(errors.length, "error")}, ${count(warnings.length, "warning")}.`;
  console.log(problems.length > 0 ? [...lines, totals].join("\n") : "No problems.");
  return errors.length === 0;
}

function checkAsJson(path: string, options: CheckOptions): boolean {
  const { problems, leftOut } = findProblems(path, options);
  const ok = !problems.some(isError);
  console.log(JSON.stringify({ ok, problems, leftOut }, null, 2));
  return ok;
}

/** A file that cannot be read is a problem too, so that a script always gets JSON. */
function findProblems(
  path: string,
  options: CheckOptions,
): Pick<Compilation, "problems" | "leftOut"> {
  try {
    return compile(readInput(path, options).project);
  } catch (cause) {
    return { problems: [error("unreadable-file", [], describeError(cause))], leftOut: [] };
  }
}
