import { card, el, number } from "./dom.js";

// The library lays a map out on a page of 36 x 26 label heights.
const UNIT = 14;

export function wordMap(places, { chosen = [], link = null } = {}) {
  const points = places.map((place) => {
    const [x, y, labelX, labelY] = [place.x, place.y, place.label_x, place.label_y].map((at) => at * UNIT);
    const edge = labelY - (Math.sign(labelY - y) * UNIT) / 2;
    const label = el("text", { x: labelX, y: labelY, dy: ".35em", "text-anchor": "middle" }, place.label);
    const href = link?.(place.word);
    return el(
      "g",
      { class: chosen.includes(place.word) && "chosen" },
      Math.abs(labelY - y) > UNIT && el("line", { class: "leader", x1: x, y1: y, x2: labelX, y2: edge }),
      el("circle", { cx: x, cy: y, r: 3.5 }),
      href ? el("svg:a", { href }, label) : label,
    );
  });
  return el("svg", { viewBox: `0 0 ${36 * UNIT} ${26 * UNIT}`, "aria-label": "A map of words" }, points);
}

export function spectrum(values, kept) {
  const [left, right, top, bottom] = [52, 490, 14, 310];
  // On a linear scale, the first value would flatten all the others.
  const [least, most] = [Math.log(values.at(-1) / 1.5), Math.log(values[0])];
  const x = (rank) => left + ((right - left) * rank) / values.length;
  const y = (value) => bottom - ((bottom - top) * (Math.log(value) - least)) / (most - least);
  const area = (from, to, kind) => {
    const steps = values.slice(from, to).map((value, at) => `V${y(value)}H${x(from + at + 1)}`);
    return el("path", { class: kind, d: `M${x(from)} ${bottom}${steps.join("")}V${bottom}Z` });
  };
  const tick = (text, x, y, anchor) => el("text", { class: "tick", x, y, "text-anchor": anchor }, text);
  const levels = [-3, -2, -1, 0, 1, 2, 3, 4, 5, 6]
    .flatMap((power) => [1, 2, 5].map((step) => step * 10 ** power))
    .filter((level) => y(level) >= top && y(level) <= bottom)
    .map((level) => [
      el("line", { x1: left, x2: right, y1: y(level), y2: y(level) }),
      tick(level.toLocaleString("en"), left - 6, y(level) + 4, "end"),
    ]);
  return el(
    "svg",
    { viewBox: "0 0 504 340", role: "img", "aria-label": `Singular values, of which ${kept} are kept` },
    levels,
    area(0, kept, "kept"),
    area(kept, values.length, "dropped"),
    tick("1", left, bottom + 18, "start"),
    tick("dimension", (left + right) / 2, bottom + 18, "middle"),
    tick(number(values.length), right, bottom + 18, "end"),
  );
}

/** A bar for a score of up to `largest`. If scores are `signed`, it starts in the middle. */
export function bar(score, largest, signed) {
  const start = signed ? 50 : 0;
  const width = ((100 - start) * Math.abs(score)) / (largest || 1);
  const style = { width: `${width}%`, marginLeft: `${score < 0 ? start - width : start}%` };
  return el("div", { class: score < 0 ? "bar low" : "bar", style });
}

export function heatMap({ title, cells, shades }, words, contexts, note) {
  const cell = (value, shade) => {
    const colour = shade < 0 ? "--orange" : "--blue";
    const background = `color-mix(in srgb, var(${colour}) ${100 * Math.abs(shade)}%, var(--page))`;
    const kind = Math.abs(shade) > 0.7 ? "dark" : !value && "zero";
    const text = number(value, Number.isInteger(value) || value >= 100 ? 0 : 1);
    return el("td", { class: kind, style: { background } }, text);
  };
  const head = el("tr", null, el("th"), contexts.map((word) => el("th", { scope: "col" }, word)));
  const rows = cells.map((row, at) =>
    el("tr", null, el("th", { scope: "row" }, words[at]), row.map((value, to) => cell(value, shades[at][to]))),
  );
  return card(title, note, el("table", { class: "heat" }, el("thead", null, head), el("tbody", null, rows)));
}
