// Elements are only ever built here, from nodes and strings, so a word can never become markup.

const SVG = new Set(["svg", "g", "circle", "line", "path", "rect", "text"]);

export function el(name, attributes, ...children) {
  const [prefix, local = prefix] = name.split(":");
  const node = SVG.has(prefix)
    ? document.createElementNS("http://www.w3.org/2000/svg", local)
    : document.createElement(name);
  for (const [key, value] of Object.entries(attributes ?? {})) {
    if (key === "style") Object.assign(node.style, value);
    else if (key === "onclick") node.addEventListener("click", value);
    else if (value !== false) node.setAttribute(key, value);
  }
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export function number(value, digits = 0) {
  const format = { minimumFractionDigits: digits, maximumFractionDigits: digits, signDisplay: "negative" };
  return value === null ? "–" : value.toLocaleString("en", format);
}

export const percent = (share, digits = 0) => (share === null ? "–" : `${number(100 * share, digits)}%`);

export function bytes(size) {
  const step = Math.min(Math.floor(Math.log10(size) / 3), 4);
  return `${number(size / 1000 ** step, step ? 1 : 0)} ${["bytes", "kB", "MB", "GB", "TB"][step]}`;
}

/** A text in lines of at most so many letters, but for a longer word. */
export const wrapped = (text, most) => text.match(new RegExp(`\\S.{0,${Math.max(most - 1, 0)}}(?=\\s|$)|\\S+`, "gu")) ?? [];

/** Whether pictures must be laid out for a phone. */
export const narrow = () => innerWidth < 560;

/** A field that is empty is left out. */
export function address(view, fields) {
  return `/${view}?${new URLSearchParams(Object.entries(fields).filter(([, value]) => value))}`;
}

/** A link that changes part of a view. `to` is the id of the part that then gets the focus. */
export function link(view, fields, text, { to, current = false } = {}) {
  const href = address(view, fields);
  return el("a", { href, dir: "auto", "data-to": to ?? false, "aria-current": current }, text);
}

export const wordLink = (word) => link("word", { word }, word);

export const joined = (items, between = ", ") => items.map((item, at) => [at ? between : "", item]);

export const message = (...parts) => el("p", { class: "message", role: "status" }, parts);

/** A part of an answer may be an error, which then stands in its place. */
export const part = (data, draw) => (data.error ? message(data.error) : draw(data));
