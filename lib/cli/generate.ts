import { dirname } from "node:path";
import { troubleWithCount } from "../check/registrations/listing.ts";
import { accountsAreStated } from "../check/server/accounts.ts";
import { type Compilation, compile } from "../compile.ts";
import { RECORD_FILE } from "../emit/project/record.ts";
import { Failure, printable } from "./failure.ts";
import type { DesignOptions } from "./folder-design.ts";
import { rememberedAddress } from "./import.ts";
import { readInput } from "./input.ts";
import { counted } from "../counted.ts";
import { awaitFolder, lockFolder } from "./lock.ts";
import { problemLine } from "./problems.ts";
import { startProgress } from "./progress.ts";
import { tuneForOneRun } from "./tune.ts";
import { openDestination, recoverFolder, type WriteOptions, writeFolder } from "./write-folder.ts";

export type GenerateOptions = DesignOptions & WriteOptions & { allowPartial?: boolean };

/**
 * Writes a project's files. Says whether nothing is left that needs attention. With nothing given,
 * it reads the address that the folder's project was imported from.
 */
export async function generate(
  given: string | undefined,
  options: GenerateOptions,
): Promise<boolean> {
  tuneForOneRun();
  const path = given ?? rememberedAddress(options);
  const progress = startProgress();
  const isZip = /\.zip$/i.test(options.out);
  const root = isZip ? dirname(options.out) : options.out;
  const unlock = await (options.dryRun || options.check ? awaitFolder : lockFolder)(root);
  try {
    // An import reads the folder's design, which must not be halfway through a change.
    const late = isZip ? [] : recoverFolder(options);
    const input = await readInput(path, options);
    if (input.report) console.error(input.report.join("\n"));
    const destination = isZip ? undefined : openDestination({ ...input, path }, options);
    progress.show("Checking the project");
    const compilation = compile((destination ?? input).project);
    progress.clear();
    reportProblems(compilation, options);

    // The record needs every other file, so it would print them all in one silent step.
    const files = compilation.files.filter((file) => file.path !== RECORD_FILE);
    files.forEach((file, index, { length }) => {
      progress.show(`Generating file ${index + 1} of ${length}`);
      file.text();
    });
    if (destination) {
      const isSettled = await writeFolder(compilation, destination, options, progress);
      return isSettled && late.length === 0;
    }
    const { writeZip } = await import("./write-zip.ts");
    return await writeZip(compilation, options, progress);
  } finally {
    unlock();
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
  // These are spelled out, because the server would start and then fail each call to its API.
  const accounts = accountsAreStated(project);
  for (const problem of accounts) console.error(problemLine(project, problem));
  if (accounts.some(({ code }) => code === "account-unstated"))
    console.error("To let every caller use your account, run this again with --share-account.");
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
