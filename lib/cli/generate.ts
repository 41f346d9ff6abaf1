import { troubleWithCount } from "../check/listing.ts";
import { type Compilation, compile } from "../compile.ts";
import { RECORD_FILE } from "../emit/record.ts";
import { Failure, printable } from "./failure.ts";
import { type InputOptions, readInput } from "./input.ts";
import { counted } from "../counted.ts";
import { problemLine } from "./problems.ts";
import { startProgress } from "./progress.ts";
import { recoverFolder, type WriteOptions, writeFolder } from "./write-folder.ts";

export type GenerateOptions = InputOptions & WriteOptions & { allowPartial?: boolean };

/** Writes a project's files. Says whether nothing is left that needs attention. */
export async function generate(path: string, options: GenerateOptions): Promise<boolean> {
  const progress = startProgress();
  try {
    // An import reads the folder's design, which must not be halfway through a change.
    const isZip = /\.zip$/i.test(options.out);
    if (!isZip) recoverFolder(options);
    const input = await readInput(path, options);
    if (input.report) console.error(input.report.join("\n"));
    progress.show("Checking the project");
    const compilation = compile(input.project);
    progress.clear();
    reportProblems(compilation, options);

    // The record needs every other file, so it would print them all in one silent step.
    const files = compilation.files.filter((file) => file.path !== RECORD_FILE);
    files.forEach((file, index, { length }) => {
      progress.show(`Generating file ${index + 1} of ${length}`);
      file.text();
    });
    if (!isZip) {
      return writeFolder(compilation, { ...input, path }, options, progress);
    }
    const { writeZip } = await import("./write-zip.ts");
    return await writeZip(compilation, options, progress);
  } finally {
    progress.clear();
  }
}

function reportProblems(compilation: Compilation, { allowPartial }: GenerateOptions): void {
  const { project, errors, leftOut } = compilation;
  if (errors.length > 0 && !allowPartial) {
    for (const problem of errors) console.error(problemLine(project, problem));
    throw new Failure(
      `Nothing was written, because of ${counted(errors.length, "error")}. ` +
        "Pass --allow-partial to generate the rest.",
    );
  }
  for (const { list, name, reason } of leftOut) {
    console.error(printable(`Left out of ${list}: "${name}". ${reason}`));
  }
  const listed = project.tools.length - leftOut.filter(({ list }) => list === "tools").length;
  const trouble = !project.server.searchMode && troubleWithCount(listed);
  // This one matters most, and to count the others every tool's listing would have to be built.
  if (trouble) {
    const advice = "Choose fewer, or pass --search. The check command lists any other warnings.";
    console.error(`warning: ${trouble} ${advice}`);
    return;
  }
  const warnings = compilation.problems.length - errors.length;
  if (warnings > 0) console.error(`${counted(warnings, "warning")}; the check command lists them.`);
}
