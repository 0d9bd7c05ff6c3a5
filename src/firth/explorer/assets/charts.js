import { card, exported } from "./cards.js";
import { el, narrow, number } from "./dom.js";

// The library lays a map out on a page that is 26 label heights high, and 36 or 24 wide.
const UNIT = 14;
const LETTER = 8.4;
const SHADE = 0.5;
const pageWidth = () => (narrow() ? 24 : 36) * UNIT;

const label = (text, x, y, anchor, more) => el("text", { x, y, "text-anchor": anchor, ...more }, text);
const tick = (text, x, y, anchor) => label(text, x, y, anchor, { class: "tick" });
const short = (text, most) => ([...text].length > most ? `${[...text].slice(0, most - 1).join("")}…` : text);

function picture(width, height, name, role, ...children) {
  const svg = el("svg", { viewBox: `0 0 ${width} ${height}`, role, "aria-label": name }, children);
  return exported(svg, { picture: () => svg });
}

export function wordMap(places, { chosen = [], link = null } = {}) {
  const points = places.map((place) => {
    const [x, y, labelX, labelY] = [place.x, place.y, place.label_x, place.label_y].map((at) => at * UNIT);
    const edge = labelY - (Math.sign(labelY - y) * UNIT) / 2;
    const marks = [
      el("circle", { class: "target", cx: x, cy: y, r: 7 }),
      el("circle", { cx: x, cy: y, r: 3.5 }),
      label(place.label, labelX, labelY, "middle", { dy: ".35em" }),
    ];
    const href = link?.(place.word);
    return el(
      "g",
      { class: chosen.includes(place.word) && "chosen" },
      Math.abs(labelY - y) > UNIT && el("line", { class: "leader", x1: x, y1: y, x2: labelX, y2: edge }),
      href ? el("svg:a", { href, "data-to": "why" }, marks) : marks,
    );
  });
  return picture(pageWidth(), 26 * UNIT, "A map of words", "group", points);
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
  const svg = picture(pageWidth(), 340, `Singular values, of which ${kept} are kept`, "img",
    levels,
    area(0, kept, "kept"),
    area(kept, values.length, "dropped"),
    tick("1", left, bottom + 18, "start"),
    tick("dimension", (left + right) / 2, bottom + 18, "middle"),
    tick(number(values.length), right, bottom + 18, "end"));
  const rows = () => [["Dimension", "Singular value"], ...values.map((value, at) => [at + 1, value])];
  return exported(svg, { picture: () => svg, rows });
}

/** Bars from a zero line, over a scale. An axis has two `ends`, and then zero is in the middle. */
export function bars(rows, ends) {
  const names = rows.map((row) => short(row.word, narrow() ? 13 : 20) + (row.inferred ? "*" : ""));
  const [left, right] = [14 + LETTER * Math.max(4, ...names.map((name) => name.length)), pageWidth() - 18];
  const largest = Math.max(0.01, ...rows.map((row) => Math.abs(row.score)));
  const signed = ends || rows.some((row) => row.score < 0);
  const steps = [0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.25, 0.5, 1];
  const most = (signed ? 1 : 2) * (narrow() ? 2 : 3);
  const step = steps.find((each) => most * each >= largest) ?? Math.ceil(largest / most);
  const high = Math.ceil(largest / step);
  const low = signed ? -high : 0;
  const x = (score) => left + ((right - left) * (score / step - low)) / (high - low);
  const top = ends ? 28 : 6;
  const bottom = top + 22 * rows.length;
  const scale = Array.from({ length: high - low + 1 }, (_, at) => (low + at) * step).map((level) => [
    el("line", { class: !level && "zero-line", x1: x(level), x2: x(level), y1: top, y2: bottom + 4 }),
    tick(level.toLocaleString("en", { signDisplay: "negative" }), x(level), bottom + 18, "middle"),
  ]);
  const marks = rows.map(({ score }, at) => {
    const place = { x: x(Math.min(score, 0)), y: top + 22 * at + 4, width: Math.abs(x(score) - x(0)), height: 14 };
    return [label(names[at], left - 8, place.y + 12, "end"), el("rect", { class: score < 0 ? "low" : "high", ...place })];
  });
  const room = Math.floor((right - left) / 2 / LETTER) - 2;
  const named = ends && [label(`← ${short(ends[0], room)}`, left, 16, "start"), label(`${short(ends[1], room)} →`, right, 16, "end")];
  const inferred = rows.some((row) => row.inferred) && tick("* inferred from its spelling", right, bottom + 36, "end");
  return picture(pageWidth(), bottom + (inferred ? 42 : 24), "A bar for each word's score", "img", scale, marks, named, inferred);
}

const cellText = (value) => number(value, Number.isInteger(value) || value >= 100 ? 0 : 1);

/** On the page a heat map is a table, which a screen reader can read. This is the one to save. */
function heatPicture(title, cells, shades, words, contexts) {
  const room = (names) => 12 + LETTER * Math.max(...names.map((name) => short(name, 20).length));
  const [left, top] = [room(words), 24 + room(contexts)];
  const width = Math.max(36, room(cells.flat().map(cellText)) - 4);
  const marks = cells.map((row, down) => [
    label(short(words[down], 20), left - 6, top + 26 * down + 18, "end"),
    row.map((value, across) => {
      const [x, y, shade] = [left + width * across, top + 26 * down, shades[down][across]];
      const paint = { fill: shade < 0 ? "#b34d12" : "#1f6f8b", "fill-opacity": SHADE * Math.abs(shade) };
      return [el("rect", { x, y, width: width - 1, height: 25, ...paint }), label(cellText(value), x + width / 2, y + 18, "middle")];
    }),
  ]);
  const heads = contexts.map((word, at) =>
    label(short(word, 20), 0, 0, "start", { transform: `translate(${left + width * (at + 0.5) + 4} ${top - 6}) rotate(-90)` }));
  const across = Math.max(left + width * contexts.length + 6, LETTER * title.length + 8);
  return picture(across, top + 26 * words.length + 6, title, "img", label(title, 4, 16, "start"), heads, marks);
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
    picture: () => heatPicture(title, cells, shades, words, contexts),
  }));
}
