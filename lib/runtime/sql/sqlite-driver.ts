import { type ChildProcess, fork } from "node:child_process";
import { existsSync, mkdirSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { onShutdown } from "../core/process.ts";
import type { Driver, Outcome, Statement } from "./driver.ts";
import type { Seed } from "./engine.ts";
import { IDLE_MS, MAX_CONNECTIONS } from "./limits.ts";
import { createPlaces } from "./places.ts";
import type { Answer } from "./sqlite-process.ts";

/** A host starts a server in any folder, so a relative path starts at the project's. */
function projectFolder(from = dirname(fileURLToPath(import.meta.url))): string {
  const isFound = existsSync(join(from, "package.json")) || from === dirname(from);
  return isFound ? from : projectFolder(dirname(from));
}

async function start(path: string): Promise<ChildProcess> {
  // Imported on demand, which gives it a file of its own in the build.
  const { url, MARK } = await import("./sqlite-process.ts");
  const child = fork(fileURLToPath(url), [MARK, path, String(process.pid)], {
    serialization: "advanced",
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  // The timer of a running statement keeps the server alive, and an idle connection does not.
  child.on("error", () => {}).unref();
  child.channel?.unref();
  return child;
}

function ask(child: ChildProcess, statements: Statement[]): Promise<Outcome[]> {
  return new Promise((resolve, reject) => {
    const onEnd = (): void => reject(new Error("SQLite stopped in the middle of the statement."));
    child.once("disconnect", onEnd).once("message", (answer: Answer) => {
      child.off("disconnect", onEnd);
      if ("outcomes" in answer) resolve(answer.outcomes);
      else reject(Object.assign(new Error(answer.message), { code: answer.code }));
    });
    child.send(statements, (error) => error && reject(error));
  });
}

/** Under another name until it is whole. As in the page, a statement that fails is skipped. */
async function create(path: string, seed: Seed): Promise<void> {
  const draft = `${path}.${process.pid}.new`;
  mkdirSync(dirname(path), { recursive: true });
  const child = await start(draft);
  const { statements } = await seed();
  await ask(child, [{ text: "PRAGMA foreign_keys = OFF" }, { text: "PRAGMA synchronous = OFF" }]);
  for (const text of statements)
    await ask(child, [{ text }]).catch(({ message }: Error) =>
      console.error(`Skipped: ${message}`),
    );
  await new Promise((resolve) => child.once("exit", resolve).kill());
  if (existsSync(path)) rmSync(draft);
  else renameSync(draft, path);
}

export async function openDriver(address: string, seed?: Seed): Promise<Driver> {
  const given = address.startsWith("file:///")
    ? fileURLToPath(address)
    : address.replace(/^(file|sqlite):(\/\/)?/, "");
  const path = resolve(projectFolder(), given);
  if (seed && !existsSync(path)) await create(path, seed);

  const takePlace = createPlaces(MAX_CONNECTIONS);
  const children = new Set<ChildProcess>();
  const idle = new Map<ChildProcess, NodeJS.Timeout>();
  const close = async (): Promise<void> => children.forEach((child) => child.kill("SIGKILL"));
  onShutdown(close);

  async function idleOrNew(): Promise<ChildProcess> {
    // The one that was used last, so that the others can end.
    for (const [child, timer] of [...idle].reverse()) {
      clearTimeout(timer);
      idle.delete(child);
      if (child.connected) return child;
    }
    // SQLite would make an empty database.
    if (!statSync(path, { throwIfNoEntry: false })?.isFile())
      throw new Error(
        "There is no file at that path. A relative one starts at the server's folder.",
      );
    const child = await start(path);
    children.add(child.once("exit", () => children.delete(child)));
    return child;
  }

  return {
    close,
    async connect(waiting, caller) {
      const free = await takePlace(waiting, caller);
      const child = await idleOrNew().catch((error: unknown) => {
        free();
        throw error;
      });
      const stop = (): boolean => child.kill("SIGKILL");
      let isSpent = false;
      return {
        async run(statements, signal) {
          signal.addEventListener("abort", stop);
          try {
            return await ask(child, statements);
          } catch (error) {
            // A statement that gave up on a lock stays open, and then no read would unlock the file.
            isSpent ||= String((error as { code?: string }).code).startsWith("SQLITE_BUSY");
            throw error;
          } finally {
            signal.removeEventListener("abort", stop);
          }
        },
        release(discard) {
          if (discard || isSpent) stop();
          // It lets go of the file when it has not been used for a while.
          else
            idle.set(
              child,
              setTimeout(() => idle.delete(child) && child.disconnect(), IDLE_MS).unref(),
            );
          free();
        },
      };
    },
  };
}
