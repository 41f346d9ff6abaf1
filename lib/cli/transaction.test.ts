import * as fs from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, expect, test, vi } from "vitest";
import { exampleProject } from "../project/starters/example.ts";
import { saveProject } from "../project/format/save.ts";
import { buildCommandLine, readTree } from "../testing/command-line.ts";
import { changed } from "../testing/projects/designs.ts";
import { freshFolder, withoutRecord } from "../testing/memory-folder.ts";

const LOOKUP = "src/handlers/tools/orders_lookup.ts";
const REFUND = "src/handlers/tools/orders_refund.ts";

// The hardest case: two edited handlers trade places, and other files are removed.
const swapped = changed(exampleProject, (p) => {
  [p.tools[0].name, p.tools[1].name] = [p.tools[1].name, p.tools[0].name];
  p.prompts = [];
});

let cli;
const at = (...path) => join(cli.home, ...path);
const generate = (design, out, ...flags) =>
  cli.run(cli.home, ["generate", design, "-o", out, ...flags]);

function interrupt(fault, design, out) {
  vi.stubEnv("FAULT", fault);
  const preload = ["--require", join(import.meta.dirname, "../testing/interrupt.cjs")];
  return cli.run(cli.home, ["generate", design, "-o", out], preload);
}

function copyOfEdited(name) {
  fs.cpSync(at("edited"), at(name), { recursive: true });
  return name;
}

beforeAll(async () => {
  cli = await buildCommandLine();
  fs.writeFileSync(at("example.json"), saveProject(exampleProject));
  fs.writeFileSync(at("swapped.json"), saveProject(swapped));
  generate("example.json", "edited");
  fs.appendFileSync(at("edited", LOOKUP), "// was lookup\n");
  fs.appendFileSync(at("edited", REFUND), "// was refund\n");
  generate("swapped.json", copyOfEdited("whole"));
});
afterEach(() => vi.unstubAllEnvs());
afterAll(() => cli.remove());

test.each([
  ["kill", 2],
  ["full", 5],
])(
  "after a fault (%s) at any point, no file is half-written and a run completes",
  (fault, stride) => {
    const [before, after] = [readTree(at("edited")), readTree(at("whole"))];
    let faults = 0;
    for (let step = 1; ; step += stride, faults++) {
      const out = copyOfEdited(`${fault}-${step}`);
      const { status, stderr } = interrupt(`${fault} ${step}`, "swapped.json", out);
      if (status === 0) break;
      expect(stderr).toMatch(fault === "full" ? /error: .*no space left on device.*\n$/ : /^/);
      const strange = [...readTree(at(out))].filter(
        ([path, text]) =>
          !/staging|-lock-/.test(path) && text !== before.get(path) && text !== after.get(path),
      );
      expect(strange).toEqual([]);
      expect(generate("swapped.json", out).status).toBe(0);
      expect(readTree(at(out))).toEqual(after);
    }
    expect(faults).toBeGreaterThan(3);
  },
);

const fileCount = () => freshFolder(exampleProject).size;

// Once files are moving, the first design is the folder's own, so a copy of it is kept.
test.each([
  ["staging", () => 3, []],
  [
    "moving into place",
    () => fileCount() + 10,
    [["mcp-project.json.old", saveProject(exampleProject)]],
  ],
])("a first run that is killed while %s gives way to another design", (out, step, copies) => {
  expect(interrupt(`kill ${step()}`, "example.json", out).status).not.toBe(0);
  expect(generate("swapped.json", out).status).toBe(0);
  expect(withoutRecord(readTree(at(out)))).toEqual(
    withoutRecord(new Map([...freshFolder(swapped), ...copies])),
  );
});

test("an edit made between the kill and the next run is kept", () => {
  const isCommitted = (out) =>
    [...readTree(at(out)).keys()].some((p) => p.endsWith("journal.json"));
  const out = copyOfEdited("between");
  for (let step = 1; !isCommitted(out); step++) {
    expect(interrupt(`kill ${step}`, "swapped.json", out).status).not.toBe(0);
  }
  expect(generate("swapped.json", out, "--check").stderr).toContain("stopped part-way");
  fs.appendFileSync(at(out, LOOKUP), "// since\n");
  expect(generate("swapped.json", out).status).toBe(1);
  const files = readTree(at(out));
  expect(files.get(LOOKUP)).toContain("// since");
  expect(files.get(`${LOOKUP}.new`)).toContain("// was refund");
});
