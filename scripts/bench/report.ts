import type { CommandLine } from "../../lib/testing/command-line.ts";

export type Row = {
  what: string;
  unit: "ms" | "MB" | "kB" | "packages";
  ours: number;
  against?: [name: string, value: number];
  /** The most that is allowed: of the ratio where there is one, and otherwise of our figure. */
  goal?: number;
};

export type Group = (commandLine: CommandLine) => AsyncIterable<Row>;

const figure = (value: number): string =>
  value.toLocaleString(
    "en",
    value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
  );

function cells({ what, unit, ours, against, goal }: Row): string[] {
  const judged = against ? ours / against[1] : ours;
  return [
    what,
    `${figure(ours)} ${unit}`,
    against ? `${against[0]}: ${figure(against[1])}` : "",
    against ? judged.toFixed(2) : "",
    goal === undefined ? "" : `≤ ${figure(goal)}, ${judged <= goal ? "met" : "missed"}`,
  ];
}

const WIDTHS = [62, 12, 30, 6];

export const plainLine = (row: Row): string =>
  cells(row)
    .map((cell, index) => cell.padEnd(WIDTHS[index] ?? 0))
    .join(" ")
    .trimEnd();

export function markdownTable(rows: Row[]): string {
  const head = ["What", "Ours", "Against", "Ratio", "Goal"];
  return [head, head.map(() => "---"), ...rows.map(cells)]
    .map((line) => `| ${line.join(" | ")} |`)
    .join("\n");
}
