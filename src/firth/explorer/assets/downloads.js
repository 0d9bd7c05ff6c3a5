// Every table and picture leaves the page through this file.

import { el, wrapped } from "./dom.js";

// A saved picture has no style sheet, and is always dark on white.
const PAINT = {
  text: { fill: "#1c2529", "font-size": 14 },
  "circle, .kept, .high": { fill: "#1f6f8b" },
  ".chosen circle, .low": { fill: "#b34d12" },
  ".chosen text": { "font-weight": 600 },
  ".target": { fill: "none" },
  line: { stroke: "#dde2e5" },
  ".leader, .zero-line": { stroke: "#5a676e" },
  ".interval": { stroke: "#1f6f8b", "stroke-width": 1.5 },
  ".name": { "font-size": 15, "font-weight": 600 },
  ".dropped": { fill: "#dde2e5" },
  ".tick": { fill: "#5a676e", "font-size": 12 },
};
const PNG_SCALE = 3;
const MARGIN = 12;
const LINE = 18;

/** An apostrophe keeps a spreadsheet from running a text as a formula. */
function cell(value, separator) {
  if (typeof value !== "string") return value ?? "";
  const safe = value.replace(/^(?=\s*[=+\-@]|[\t\r])/, "'");
  const plain = separator === "\t" && !/["\t\r\n]/.test(safe);
  return plain ? safe : `"${safe.replaceAll('"', '""')}"`;
}

function delimited(rows, separator) {
  return rows.map((row) => `${row.map((value) => cell(value, separator)).join(separator)}\n`).join("");
}

/** The picture between its name and its caption. */
function framed(picture) {
  const inner = picture.viewBox.baseVal;
  const [names, notes] = [wrapped(picture.getAttribute("aria-label"), Math.floor(inner.width / 9)), wrapped(picture.dataset.caption, Math.floor(inner.width / 6.8))];
  const top = MARGIN + LINE * names.length + 8;
  const [width, height] = [Math.ceil(inner.width) + 2 * MARGIN, top + inner.height + LINE * notes.length + MARGIN + 4];
  const lines = (texts, kind, y) => texts.map((text, at) => el("text", { class: kind, x: MARGIN, y: y + LINE * (at + 1) }, text));
  const drawn = el("g", { transform: `translate(${MARGIN} ${top})` }, [...picture.cloneNode(true).childNodes]);
  const size = { viewBox: `0 0 ${width} ${height}`, width, height, "font-family": "sans-serif" };
  return el("svg", size, el("rect", { width, height, fill: "#fff" }), lines(names, "name", MARGIN - 4), drawn, lines(notes, "tick", top + inner.height));
}

function standalone(picture) {
  const svg = framed(picture);
  for (const link of svg.querySelectorAll("a")) link.replaceWith(...link.childNodes);
  const paint = (node, values) => Object.entries(values).forEach((pair) => node.setAttribute(...pair));
  for (const [selector, values] of Object.entries(PAINT)) {
    for (const node of svg.querySelectorAll(selector)) paint(node, values);
  }
  // XML cannot hold control characters.
  const text = new XMLSerializer().serializeToString(svg).replace(/\p{Cc}/gu, " ");
  return new Blob([text], { type: "image/svg+xml" });
}

async function png(picture) {
  const image = el("img", { src: URL.createObjectURL(standalone(picture)) });
  await image.decode();
  const canvas = el("canvas", { width: PNG_SCALE * image.width, height: PNG_SCALE * image.height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

function save(title, extension, blob) {
  const name = `${document.title.split(" · ")[0]} ${title}`.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-").slice(0, 80);
  const href = URL.createObjectURL(blob);
  el("a", { href, download: `${name.toLowerCase()}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** Buttons for whichever of `rows`, `picture` and `text` are given. Each is a function. */
export function tools(title, { rows, picture, text }) {
  const status = el("span", { role: "status" });
  const button = (label, act) => {
    const onclick = async () => {
      status.textContent = "";
      try {
        await act();
        status.textContent = label === "Copy" ? "Copied." : "";
      } catch (error) {
        status.textContent = error.message;
      }
    };
    return el("button", { type: "button", "aria-label": `${label}: ${title}`, onclick }, label);
  };
  const copied = async () => (text ? text() : delimited(await rows(), "\t"));
  // Without a byte-order mark, Excel misreads UTF-8.
  const csv = async () => new Blob(["\ufeff", delimited(await rows(), ",")], { type: "text/csv" });
  return el(
    "div",
    { class: "tools" },
    status,
    (rows || text) && button("Copy", async () => navigator.clipboard.writeText(await copied())),
    rows && button("CSV", async () => save(title, "csv", await csv())),
    picture && button("SVG", () => save(title, "svg", standalone(picture()))),
    picture && button("PNG", async () => save(title, "png", await png(picture()))),
  );
}
