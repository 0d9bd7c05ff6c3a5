import { card, exported } from "./cards.js";
import { el, narrow, number, wrapped } from "./dom.js";

// The library lays a map out on a page that is 26 label heights high, and 36 or 24 wide.
const UNIT = 14;
const LETTER = 8.4;
const SHADE = 0.5;
const pageWidth = () => (narrow() ? 24 : 36) * UNIT;

const label = (text, x, y, anchor, more) => el("text", { x, y, "text-anchor": anchor, ...more }, text);
const tick = (text, x, y, anchor) => label(text, x, y, anchor, { class: "tick" });
const short = (text, most) => ([...text].length > most ? `${[...text].slice(0, most - 1).join("")}…` : text);

/** `name` and `caption` are written on it when it is saved. */
function picture(width, height, { name, caption, role = "img" }, ...children) {
  const svg = el("svg", { viewBox: `0 0 ${width} ${height}`, role, "aria-label": name, "data-caption": caption }, children);
  return exported(svg, { picture: () => svg });
}

export function wordMap(places, name, { chosen = [], link = null } = {}) {
  const points = places.map((place) => {
    const [x, y, labelX, labelY] = [place.x, place.y, place.label_x, place.label_y].map((at) => at * UNIT);
    const marks = [
      el("circle", { class: "target", cx: x, cy: y, r: 7 }),
      el("circle", { cx: x, cy: y, r: 3.5 }),
      label(place.label, labelX, labelY, "middle", { dy: ".35em" }),
    ];
    const href = link?.(place.word);
    return el(
      "g",
      { class: chosen.includes(place.word) && "chosen" },
      el("line", { class: "leader", x1: x, y1: y, x2: place.edge_x * UNIT, y2: place.edge_y * UNIT }),
      href ? el("svg:a", { href, "data-to": "why" }, marks) : marks,
    );
  });
  const caption = "The words' vectors on their first two principal components, so distances are rough.";
  return picture(pageWidth(), 26 * UNIT, { name, caption, role: "group" }, points);
}

export function spectrum(values, kept) {
  const [left, right, top, bottom] = [52, pageWidth() - 14, 14, 310];
  // On a linear scale, the first value would flatten all the others.
  const [least, most] = [Math.log(values.at(-1) / 1.5), Math.log(values[0])];
  const x = (rank) => left + ((right - left) * rank) / values.length;
  const y = (value) => bottom - ((bottom - top) * (Math.log(value) - least)) / (most - least);
  const area = (from, to, kind) => {
    const steps = values.slice(from, to).map((value, at) => `V${y(value)}H${x(from + at + 1)}`);
    return el("path", { class: kind, d: `M${x(from)} ${bottom}${steps.join("")}V${bottom}Z` });
  };
  const levels = [-3, -2, -1, 0, 1, 2, 3, 4, 5, 6]
    .flatMap((power) => [1, 2, 5].map((step) => step * 10 ** power))
    .filter((level) => y(level) >= top && y(level) <= bottom)
    .map((level) => [
      el("line", { x1: left, x2: right, y1: y(level), y2: y(level) }),
      tick(level.toLocaleString("en"), left - 6, y(level) + 4, "end"),
    ]);
  const svg = picture(pageWidth(), 340, { name: `Singular values, of which ${kept} are kept`, caption: "The scale is logarithmic." },
    levels,
    area(0, kept, "kept"),
    area(kept, values.length, "dropped"),
    tick("1", left, bottom + 18, "start"),
    tick("dimension", (left + right) / 2, bottom + 18, "middle"),
    tick(number(values.length), right, bottom + 18, "end"));
  const rows = () => [["Dimension", "Singular value"], ...values.map((value, at) => [at + 1, value])];
  return exported(svg, { picture: () => svg, rows });
}

/**
 * Named rows over a scale that holds zero and all of `values`. An axis has two `ends`, and then zero
 * is in the middle. `draw` gets a row's number, its middle, and the function from a value to its x.
 */
function rowChart(labels, values, ends, about, draw) {
  const names = labels.map((name) => short(name, narrow() ? 14 : 24));
  const [left, right] = [14 + LETTER * Math.max(4, ...names.map((name) => name.length)), pageWidth() - 24];
  const largest = Math.max(0.01, ...values.map(Math.abs));
  const signed = ends || values.some((value) => value < 0);
  const most = (signed ? 1 : 2) * (narrow() || largest >= 1000 ? 2 : 3);
  const power = 10 ** Math.floor(Math.log10(largest / most));
  const step = [1, 2, 2.5, 5, 10].map((times) => times * power).find((each) => most * each >= largest);
  const high = Math.ceil(largest / step);
  const low = signed ? -high : 0;
  const x = (value) => left + ((right - left) * (value / step - low)) / (high - low);
  const room = Math.floor((right - left) / 2 / LETTER) - 1;
  const [lows, highs] = ends ? [wrapped(`← ${ends[0]}`, room), wrapped(`${ends[1]} →`, room)] : [[], []];
  const top = 8 + 18 * Math.max(lows.length, highs.length);
  const bottom = top + 22 * names.length;
  const scale = Array.from({ length: high - low + 1 }, (_, at) => (low + at) * step).map((level) => [
    el("line", { class: !level && "zero-line", x1: x(level), x2: x(level), y1: top, y2: bottom + 4 }),
    tick(level.toLocaleString("en", { signDisplay: "negative", maximumFractionDigits: 4 }), x(level), bottom + 18, "middle"),
  ]);
  const rows = names.map((name, at) => [label(name, left - 8, top + 22 * at + 16, "end"), draw(at, top + 22 * at + 11, x)]);
  const named = (lines, at, anchor) => lines.map((line, down) => label(line, at, 16 + 18 * down, anchor));
  return picture(pageWidth(), bottom + 24, about, scale, rows, named(lows, left, "start"), named(highs, right, "end"));
}

export function bars(rows, name, note, ends) {
  const caption = note + (rows.some((row) => row.inferred) ? " A star marks a vector that is inferred from its spelling." : "");
  const scores = rows.map((row) => row.score);
  return rowChart(rows.map((row) => row.word + (row.inferred ? "*" : "")), scores, ends, { name, caption }, (at, y, x) => {
    const place = { x: x(Math.min(scores[at], 0)), y: y - 7, width: Math.abs(x(scores[at]) - x(0)), height: 14 };
    return el("rect", { class: scores[at] < 0 ? "low" : "high", ...place });
  });
}

/** Each group's estimate with its interval. One that is far longer than the rest ends in an arrow. */
export function intervals(rows, name, ends) {
  const known = rows.filter((row) => row.estimate !== null);
  const lengths = known.map((row) => row.high - row.low).sort((a, b) => a - b);
  const far = Math.max(...known.map((row) => Math.abs(row.estimate))) + 2 * lengths[(lengths.length - 1) >> 1];
  const cut = (value) => Math.max(-far, Math.min(far, value));
  const values = known.flatMap((row) => [row.estimate, row.low, row.high].map(cut));
  const caption = `Bars are 95% intervals.${ends ? " Zero is the lean of the group's average word." : ""}`;
  return rowChart(rows.map((row) => row.group), values, ends, { name, caption }, (at, y, x) => {
    const { estimate, low, high, gap } = rows[at];
    if (estimate === null) return tick(gap, x(0) + 6, y + 4, "start");
    const arrow = (end) => end !== cut(end) && el("path", { class: "high", d: `M${x(cut(end))} ${y - 4}v8l${6 * Math.sign(end)} -4Z` });
    const bar = low !== null && [el("line", { class: "interval", x1: x(cut(low)), x2: x(cut(high)), y1: y, y2: y }), arrow(low), arrow(high)];
    return [bar, el("circle", { cx: x(estimate), cy: y, r: 4 })];
  });
}

const cellText = (value) => number(value, Number.isInteger(value) || value >= 100 ? 0 : 1);

/** On the page a heat map is a table, which a screen reader can read. This is the one to save. */
function heatPicture(title, caption, cells, shades, words, contexts) {
  const paint = (shade) => ({ fill: shade < 0 ? "#b34d12" : "#1f6f8b", "fill-opacity": SHADE * Math.abs(shade) });
  const room = (names) => 12 + LETTER * Math.max(...names.map((name) => short(name, 20).length));
  const [left, top] = [room(words), room(contexts)];
  const width = Math.max(36, room(cells.flat().map(cellText)) - 4);
  const marks = cells.map((row, down) => [
    label(short(words[down], 20), left - 6, top + 26 * down + 18, "end"),
    row.map((value, across) => {
      const [x, y, shade] = [left + width * across, top + 26 * down, shades[down][across]];
      return [el("rect", { x, y, width: width - 1, height: 25, ...paint(shade) }), label(cellText(value), x + width / 2, y + 18, "middle")];
    }),
  ]);
  const heads = contexts.map((word, at) =>
    label(short(word, 20), 0, 0, "start", { transform: `translate(${left + width * (at + 0.5) + 4} ${top - 6}) rotate(-90)` }));
  // A shade is the square root of a cell's share of the largest.
  const [bottom, largest] = [top + 26 * words.length + 14, Math.max(...cells.flat().map(Math.abs))];
  const steps = [...(shades.flat().some((shade) => shade < 0) ? [-0.5] : []), 0, 0.25, 0.5, 0.75, 1];
  const key = steps.map((shade, at) => [
    el("rect", { x: left + 44 * at, y: bottom, width: 43, height: 10, stroke: "#dde2e5", ...paint(shade) }),
    tick(cellText(largest * shade * Math.abs(shade)), left + 44 * at + 22, bottom + 25, "middle"),
  ]);
  const across = left + Math.max(width * contexts.length, 44 * steps.length) + 6;
  return picture(across, bottom + 30, { name: title, caption: `${caption} Rows are words, and columns their contexts.` }, heads, marks, key);
}

export function heatMap({ title, cells, shades }, words, contexts, note) {
  const cell = (value, shade) => {
    const colour = shade < 0 ? "--orange" : "--blue";
    const background = `color-mix(in srgb, var(${colour}) ${100 * SHADE * Math.abs(shade)}%, var(--page))`;
    return el("td", { class: !value && "zero", style: { background } }, cellText(value));
  };
  const head = el("tr", null, el("td"), contexts.map((word) => el("th", { scope: "col" }, word)));
  const rows = cells.map((row, at) =>
    el("tr", null, el("th", { scope: "row" }, words[at]), row.map((value, to) => cell(value, shades[at][to]))),
  );
  const kind = contexts.length > 16 ? "heat wide" : "heat";
  return card(title, note, exported(el("table", { class: kind }, el("thead", null, head), el("tbody", null, rows)), {
    rows: () => [["Word", ...contexts], ...cells.map((row, at) => [words[at], ...row])],
    picture: () => heatPicture(title, note, cells, shades, words, contexts),
  }));
}
