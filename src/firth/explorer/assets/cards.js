// A card holds tables and pictures, and offers them for download.

import { el, link, message, number, percent, wordLink } from "./dom.js";
import { tools } from "./downloads.js";

const exports = new WeakMap();

/** Say how a node is copied or saved: as `rows`, a `picture` or `text`. */
export function exported(node, ways) {
  exports.set(node, ways);
  return node;
}

export function card(title, note, ...children) {
  const ways = Object.assign({}, ...children.flat(Infinity).map((child) => exports.get(child)));
  return el(
    "section",
    { class: "card" },
    el("div", { class: "title" }, el("h2", null, title), tools(title, ways)),
    note && el("p", { class: "note" }, note),
    el("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": title }, children),
  );
}

export const cards = (...children) => el("div", { class: "cards" }, children);

/** A part of a view that a link can lead to. */
export const section = (id, title, note, ...children) =>
  el("div", { id, tabindex: -1 }, el("h1", null, title, " ", el("small", null, note)), children);

/**
 * A column has a `heading`, and a `value` for each row, which is what a download holds. `show`
 * draws the cell in its place, and `kind` is its class. A `hidden` column is only downloaded, and
 * one with no value is only shown. `every` fetches all the rows if these are one page.
 */
export function table(rows, columns, every = () => rows) {
  if (!rows.length) return message("There are none.");
  const filled = columns.filter(({ value }) => !value || rows.some((row) => value(row) !== null));
  const shown = filled.filter((column) => !column.hidden);
  const marks = ({ kind, heading }) => ({ class: kind ?? false, "data-heading": heading });
  const line = (name, cell) => el("tr", null, shown.map((column) => el(name, marks(column), cell(column))));
  const node = el(
    "table",
    { class: "list" },
    el("thead", null, line("th", ({ heading }) => heading)),
    el("tbody", null, rows.map((row) => line("td", ({ show, value }) => (show ?? value)(row)))),
  );
  const saved = columns.filter((column) => column.value && (column.hidden || filled.includes(column)));
  const values = async () => (await every()).map((row) => saved.map(({ value }) => value(row)));
  return exported(node, { rows: async () => [saved.map(({ heading }) => heading), ...(await values())] });
}

export const text = (heading, name, show) => ({ heading, value: (row) => row[name], show, kind: "text" });

export const numeric = (heading, name, digits = 0) => ({
  heading,
  value: (row) => row[name],
  show: (row) => number(row[name], digits),
});

export const share = (heading, name) => ({ ...numeric(heading, name), show: (row) => percent(row[name]) });

/** A word, marked if its vector is inferred, or if it stands just before or after. */
export function word(heading = "Word", name = "word", show = (row) => wordLink(row[name])) {
  const mark = (row) => (row.inferred ? "inferred" : { "-1": "just before", 1: "just after" }[row.offset]);
  return text(heading, name, (row) => [show(row), mark(row) && [" ", el("small", null, mark(row))]]);
}

export const offset = { ...numeric("Offset", "offset"), hidden: true };
export const seen = [numeric("Seen", "frequency"), share("Own", "own")];

/** A text in pieces, of which every second one is marked. */
export const marked = (pieces) => pieces.map((piece, at) => (at % 2 ? el("mark", null, piece) : piece));

export const quote = (line) => el("span", { dir: "auto" }, line.left, " ", el("b", null, line.word), " ", line.right);

/** A line is one cell on the page, and three in a download. */
export const quoted = [
  { heading: "Line", show: quote, kind: "text prose" },
  ...["Left", "Word", "Right"].map((heading) => ({ ...text(heading, heading.toLowerCase()), hidden: true })),
  text("Document", "id"),
];

/** A page of a long table, with links to the others. A copy or a download asks for every row. */
export function paged(data, columns, { view, fields, ask, api, to }) {
  const every = async () => {
    const { rows, error } = await ask(api, { all: 1 });
    if (error) throw new Error(error);
    return rows;
  };
  const [page, last] = [Number(fields.page ?? 1), data.first + data.rows.length];
  const turn = (by, label) => link(view, { ...fields, page: page + by }, label, { to });
  const shown = data.rows.length ? `${number(data.first + 1)} to ${number(last)} of ${number(data.total)}` : "";
  return [
    table(data.rows, columns, every),
    el("p", { class: "links" }, page > 1 && turn(-1, "Previous"), el("span", null, shown), last < data.total && turn(1, "Next")),
  ];
}
