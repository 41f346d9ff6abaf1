import type { Column } from "./columns.ts";
import { button, html, svg } from "./dom.ts";
import { drawFigure, type Figure } from "./figure.ts";
import { plotOf } from "./plot.ts";
import { rowsOf } from "./records.ts";
import { type Draw, heading, message, nothing, notice, valueNode } from "./shell.ts";

export const drawChart: Draw = (data, { options, style }) => {
  const rows = rowsOf(data, options);
  if (rows.length === 0) return nothing(options.title);
  const plot = plotOf(rows, options, style);
  if (!plot)
    return [heading(options.title), message("Nothing to draw", "The records hold no amounts.")];
  const { x, series, points, omitted } = plot;
  let shown = series;
  let figure: Figure | undefined;
  let read = -1;

  const canvas = svg("svg", { "aria-hidden": "true" });
  const marks = svg("g");
  const tip = html("div", { class: "tip", role: "status" });
  const label = `${series.map((each) => each.label).join(", ")} by ${x.label}. The arrow keys read the values.`;
  const area = html(
    "div",
    { class: "plot", tabindex: 0, role: "group", "aria-label": label },
    canvas,
    tip,
  );
  const swatch = (column: Column): HTMLElement =>
    html("i", { class: `series-${series.indexOf(column)}` });

  function draw(): void {
    const { clientWidth: width, clientHeight: height } = area;
    if (!plot || width === 0) return;
    figure = drawFigure(plot, shown, { width, height, options, style });
    canvas.replaceChildren(...figure.parts, marks);
    readPoint(read);
  }

  function readPoint(index: number): void {
    read = index;
    const point = points[index];
    tip.replaceChildren();
    marks.replaceChildren();
    if (!point || !figure) return;
    marks.append(...figure.marks(point));
    tip.append(
      html("b", {}, valueNode(x, point.row)),
      ...shown.map((column) =>
        html(
          "p",
          {},
          swatch(column),
          html("span", {}, column.label),
          html("b", {}, valueNode(column, point.row)),
        ),
      ),
    );
    const at = figure.xOf(point.at);
    const gap = figure.reach + 12;
    const beside = at > area.clientWidth / 2 ? at - tip.offsetWidth - gap : at + gap;
    tip.style.translate = `${Math.max(0, Math.min(beside, area.clientWidth - tip.offsetWidth))}px`;
  }

  function readNearest({ clientX }: PointerEvent): void {
    const wanted = clientX - area.getBoundingClientRect().left;
    const distances = points.map(({ at }) => Math.abs((figure?.xOf(at) ?? 0) - wanted));
    const nearest = distances.indexOf(distances.reduce((a, b) => Math.min(a, b)));
    if (nearest !== read) readPoint(nearest);
  }

  area.addEventListener("pointermove", readNearest);
  area.addEventListener("pointerdown", readNearest);
  area.addEventListener(
    "pointerleave",
    ({ pointerType }) => pointerType === "mouse" && readPoint(-1),
  );
  area.addEventListener("focus", () => readPoint(Math.max(0, read)));
  area.addEventListener("blur", () => readPoint(-1));
  area.addEventListener("keydown", (event) => {
    const last = points.length - 1;
    const moves: Record<string, number> = {
      ArrowLeft: Math.max(0, read - 1),
      ArrowRight: Math.min(last, read + 1),
      Home: 0,
      End: last,
      Escape: -1,
    };
    const next = moves[event.key];
    if (next === undefined) return;
    event.preventDefault();
    readPoint(next);
  });
  new ResizeObserver(draw).observe(area);

  const keys = series.map((column) =>
    button(
      { "aria-pressed": "true" },
      () => toggle(column),
      swatch(column),
      html("span", {}, column.label),
    ),
  );
  function toggle(column: Column): void {
    const next = series.filter((each) => shown.includes(each) !== (each === column));
    shown = next.length > 0 ? next : series;
    series.forEach((each, at) => keys[at]?.setAttribute("aria-pressed", `${shown.includes(each)}`));
    draw();
  }

  return [
    heading(
      options.title,
      html("div", { class: "legend", role: "group", "aria-label": "Series" }, ...keys),
    ),
    area,
    omitted > 0 && notice(`${omitted} more series ${omitted === 1 ? "is" : "are"} not drawn.`),
  ];
};
