// Draws a plot at a size.
import type { Column } from "./columns.ts";
import { svg } from "./dom.ts";
import type { ViewOptions } from "./options.ts";
import { amountAt, type Plot, ticksFor } from "./plot.ts";
import { dateWriter, isTime, numberOptions, type Style, timeOf, type Write } from "./values.ts";

/** About the width of a character of a label. */
const LETTER = 6.4;
const LINE = 16;
const MOST_DOTS = 31;
const WIDEST_BAR = 44;
const DAY_MS = 86_400_000;

export type Figure = {
  parts: SVGElement[];
  xOf: (at: number) => number;
  /** How far the marks of one point reach to either side of it. */
  reach: number;
  /** What marks the point that is being read. */
  marks: (point: Plot["points"][number]) => SVGElement[];
};

type Setting = { width: number; height: number; options: ViewOptions; style: Style };

/** A Chinese, Japanese or Korean character is as wide as two letters. */
const lettersIn = (text: string): number =>
  text.replace(/[\u2e80-\ud7ff\uff00-\uff60]/g, "..").length;

function clipped(text: string, room: number): string {
  if (lettersIn(text) <= room) return text;
  let kept = text.slice(0, room - 1);
  while (kept && lettersIn(kept) >= room) kept = kept.slice(0, -1);
  return `${kept.replace(/\p{Cs}$/u, "")}…`;
}

/** Dates along an axis leave out what they all have in common. */
function axisWriter(x: Column, style: Style): Write {
  if (!isTime(x.format)) return x.write;
  const times = x.values.map(timeOf).sort((a, b) => a - b);
  const days = (Number(times.at(-1)) - Number(times[0])) / DAY_MS;
  if (days < 2 && x.format === "date-time") return dateWriter({ timeStyle: "short" }, style);
  const areMonths = x.values.every((value) => /^\d{4}-\d\d-01/.test(`${value as string}`));
  const rest =
    areMonths || days > 365 ? ({ year: "numeric" } as const) : ({ day: "numeric" } as const);
  return dateWriter({ month: "short", ...rest }, style);
}

export function drawFigure(plot: Plot, shown: Column[], setting: Setting): Figure {
  const { x, points, isLine } = plot;
  const { width, height, options, style } = setting;
  const amounts = shown.flatMap((each) => points.map(({ row }) => amountAt(each, row)));
  const ticks = ticksFor(amounts.filter((amount) => !Number.isNaN(amount)));
  const [low = 0, high = 1] = [ticks[0], ticks.at(-1)];
  const format = shown.every((each) => each.format === shown[0]?.format) && shown[0]?.format;
  const tickFormat = new Intl.NumberFormat(style.locale, {
    ...numberOptions(format || "number", options),
    notation: Math.max(high, -low) < 1e15 ? "compact" : "scientific",
    maximumSignificantDigits: 3,
  });
  const tickTexts = ticks.map((tick) => tickFormat.format(tick));

  const left =
    Math.max(...tickTexts.map(lettersIn)) * LETTER + 14 + (options.yLabel ? LINE + 4 : 0);
  const across = Math.max(1, width - left - 8);
  const band = across / points.length;
  const write = axisWriter(x, style);
  const fits = Math.floor(band / LETTER) - 1;
  const labels = points.map(({ row }) => clipped(write(x.values[row]), fits >= 12 ? fits : 16));
  const widest = labels.reduce((most, label) => Math.max(most, lettersIn(label) * LETTER), 0);
  // Names cannot be guessed from their neighbours as dates can, so they slant to all fit.
  const isSlanted = !isLine && !isTime(x.format) && widest + 6 > band && band >= LINE;
  const bottom =
    height - (isSlanted ? widest * 0.7 + LINE : LINE + 8) - (options.xLabel ? LINE + 4 : 0);
  const xOf = (at: number): number => left + at * across;
  const yOf = (amount: number): number =>
    bottom - ((amount / 2 - low / 2) / (high / 2 - low / 2)) * (bottom - 8);
  const colourOf = (column: Column): string => `series-${plot.series.indexOf(column)}`;

  const grid = ticks.flatMap((tick, index) => [
    svg("path", {
      class: tick ? "grid" : "axis",
      d: `M${left} ${Math.round(yOf(tick)) + 0.5}h${across}`,
    }),
    svg("text", { x: left - 8, y: yOf(tick) + 4, "text-anchor": "end" }, tickTexts[index]),
  ]);

  let [free, last] = [-Infinity, ""];
  const names = points.flatMap(({ at }, index) => {
    const label = labels[index] ?? "";
    if (isSlanted) {
      const transform = `translate(${xOf(at) + 4} ${bottom + 12}) rotate(-45)`;
      return svg(
        "text",
        { transform, "text-anchor": "end" },
        clipped(label, Math.floor(xOf(at) / LETTER / 0.7)),
      );
    }
    const half = (lettersIn(label) * LETTER) / 2;
    const middle = Math.max(half, Math.min(xOf(at), width - half));
    const isCrowded = widest + 6 > band;
    if (isCrowded && (xOf(at) < free || middle < xOf(at) - 8 || label === last)) return [];
    if (isLine && middle < free) return [];
    [free, last] = [xOf(at) + widest + (isCrowded ? 16 : 4), label];
    return svg("text", { x: middle, y: bottom + LINE + 2, "text-anchor": "middle" }, label);
  });

  const dot = (column: Column, { row, at }: Plot["points"][number], r: number): SVGElement[] =>
    Number.isNaN(amountAt(column, row))
      ? []
      : [
          svg("circle", {
            class: colourOf(column),
            cx: xOf(at),
            cy: yOf(amountAt(column, row)),
            r,
          }),
        ];

  function line(column: Column): SVGElement[] {
    let pen = "M";
    const steps = points.map(({ row, at }) => {
      const amount = amountAt(column, row);
      // A missing value is a gap, and never a zero. "h0" shows a point that stands alone.
      const step = Number.isNaN(amount) ? "" : `${pen}${xOf(at)} ${yOf(amount)}h0`;
      pen = step ? "L" : "M";
      return step;
    });
    const dots =
      points.length > MOST_DOTS ? [] : points.flatMap((point) => dot(column, point, 3.5));
    return [svg("path", { class: `line ${colourOf(column)}`, d: steps.join("") }), ...dots];
  }

  /** Bars thinner than a pixel would fade, and a peak with them. So each pixel shows its furthest. */
  function hairs(column: Column): SVGElement {
    const spans = new Map<number, [top: number, foot: number]>();
    for (const { row, at } of points) {
      const [pixel, y] = [Math.floor(xOf(at)), yOf(amountAt(column, row) || 0)];
      const [top, foot] = spans.get(pixel) ?? [yOf(0), yOf(0)];
      spans.set(pixel, [Math.min(top, y), Math.max(foot, y)]);
    }
    const d = [...spans].map(([pixel, [top, foot]]) => `M${pixel} ${top}h1V${foot}h-1z`).join("");
    return svg("path", { class: `bars ${colourOf(column)}`, d, opacity: shown.length ** -0.5 });
  }

  function bars(column: Column, index: number): SVGElement {
    const slot = Math.min((band * (band > 4 ? 0.72 : 1)) / shown.length, WIDEST_BAR);
    if (slot < 1) return hairs(column);
    const thick = slot > 6 ? slot - 2 : slot;
    const steps = points.map(({ row, at }) => {
      const rise = yOf(amountAt(column, row)) - yOf(0);
      if (!rise) return "";
      const r = Math.min(3, thick / 2, Math.abs(rise));
      const turn = Math.sign(rise) * r;
      const start = xOf(at) + (index - shown.length / 2) * slot + (slot - thick) / 2;
      return `M${start} ${yOf(0)}v${rise - turn}q0 ${turn} ${r} ${turn}h${thick - 2 * r}q${r} 0 ${r} ${-turn}V${yOf(0)}z`;
    });
    return svg("path", { class: `bars ${colourOf(column)}`, d: steps.join("") });
  }

  const titles = [
    [options.xLabel, `translate(${left + across / 2} ${height - 4})`],
    [options.yLabel, `translate(12 ${bottom / 2}) rotate(-90)`],
  ].flatMap(([text, transform]) =>
    text ? svg("text", { transform, "text-anchor": "middle" }, text) : [],
  );

  return {
    parts: [...grid, ...names, ...titles, ...shown.flatMap(isLine ? line : bars)],
    xOf,
    reach: isLine ? 0 : Math.min(band / 2, (shown.length * WIDEST_BAR) / 2),
    marks: (point) =>
      isLine
        ? [
            svg("path", { class: "axis", d: `M${xOf(point.at)} 8V${bottom}` }),
            ...shown.flatMap((column) => dot(column, point, 5)),
          ]
        : [
            svg("path", {
              class: "band",
              d: `M${xOf(point.at) - band / 2} 8h${Math.max(1, band)}V${bottom}h${-Math.max(1, band)}z`,
            }),
          ],
  };
}
