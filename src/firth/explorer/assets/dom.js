// Elements are only ever built here, from nodes and strings, so a word can never become markup.

const SVG = new Set(["svg", "g", "circle", "line", "path", "text"]);

export function el(name, attributes, ...children) {
  const [prefix, local = prefix] = name.split(":");
  const node = SVG.has(prefix)
    ? document.createElementNS("http://www.w3.org/2000/svg", local)
    : document.createElement(name);
  for (const [key, value] of Object.entries(attributes ?? {})) {
    if (key === "style") Object.assign(node.style, value);
    else if (value !== false) node.setAttribute(key, value);
  }
  node.append(...children.flat(3).filter((child) => child !== null && child !== false));
  return node;
}

export const number = (value, digits = 0) =>
  value === null
    ? "–"
    : value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });

export function bytes(size) {
  const step = Math.min(Math.floor(Math.log10(size) / 3), 4);
  return `${number(size / 1000 ** step, step ? 1 : 0)} ${["bytes", "kB", "MB", "GB", "TB"][step]}`;
}

export const address = (view, fields) => `/${view}?${new URLSearchParams(fields)}`;

export const wordLink = (word) => el("a", { href: address("word", { word }), dir: "auto" }, word);

export const message = (...parts) => el("p", { class: "message", role: "status" }, parts);

export const card = (title, note, ...children) =>
  el("section", { class: "card" }, el("h2", null, title), el("p", { class: "note" }, note), children);

export const cards = (...children) => el("div", { class: "cards" }, children);

/** A part of an answer may be an error, which then stands in its place. */
export const part = (data, draw) => (data.error ? message(data.error) : draw(data));

/** `columns` is a list of [heading, the cell of a row, and perhaps a class]. */
export function table(rows, columns) {
  if (!rows.length) return message("There are none.");
  const line = (name, cell) =>
    el("tr", null, columns.map((column) => el(name, { class: column[2] ?? false }, cell(column))));
  return el(
    "table",
    { class: "list" },
    el("thead", null, line("th", ([heading]) => heading)),
    el("tbody", null, rows.map((row) => line("td", ([, cell]) => cell(row)))),
  );
}
