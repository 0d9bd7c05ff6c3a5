// The address is the only state: a form writes it, and a view is drawn from it.

import { address, el, message, number, wordLink } from "./dom.js";
import { views } from "./views.js";

const form = document.getElementById("form");
const result = document.getElementById("result");

async function get(name, fields = {}) {
  try {
    return await (await fetch(`/api${address(name, fields)}`)).json();
  } catch {
    return { error: "The explorer does not answer. Is `firth explore` still running?" };
  }
}

const about = await get("about");
let view, fields, remembering;
let lastWord = about.examples[0];
let [drawing, stale] = [false, false];

/** Show the view that the address names. */
async function open() {
  const name = location.pathname.slice(1) || (about.index ? "search" : "word");
  const template = document.getElementById(name);
  if (name !== view) form.replaceChildren(template.content.cloneNode(true));
  view = name;
  document.title = `${template.dataset.title} · ${about.name} · Firth`;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.pathname === `/${view}` ? "page" : null;
  }
  const asked = Object.fromEntries(new URLSearchParams(location.search));
  const limits = { dim: about.dim, vocabulary: about.words };
  const usual = {
    dimensions: { ...limits, word: lastWord, power: about.power },
    heat: { ...limits, words: about.examples.join(", ") },
  };
  form.reset();
  for (const input of form.querySelectorAll("[name]")) {
    if (input.name in limits) input.max = limits[input.name];
    input.value = asked[input.name] ?? usual[view]?.[input.name] ?? input.value;
  }
  fields = { ...asked, ...typed() };
  await draw();
}

function typed() {
  return Object.fromEntries([...new FormData(form)].filter(([, value]) => value));
}

/** One question is asked at a time. A slider that moves meanwhile is answered where it then is. */
async function draw() {
  for (const output of form.querySelectorAll("output")) {
    const slider = output.closest("label").querySelector("input");
    output.value = number(slider.valueAsNumber, slider.name === "power" ? 2 : 0);
  }
  stale = true;
  if (drawing) return;
  drawing = true;
  result.ariaBusy = "true";
  try {
    while (stale) {
      stale = false;
      const [name, asked] = [view, fields];
      lastWord = asked.word ?? lastWord;
      const drawn = hint() ?? (await views[name](asked, (api) => get(api, asked)));
      if (name === view) result.replaceChildren(el("div", null, drawn));
    }
  } finally {
    drawing = false;
    result.ariaBusy = "false";
  }
}

/** What to show while a view still lacks a field. Without an index, a search says what it needs. */
function hint() {
  const lacking = [...form.querySelectorAll("[required]")].some((input) => !fields[input.name]);
  if (!lacking || (view === "search" && (fields.like || !about.index))) return null;
  return message(document.getElementById(view).dataset.hint, view === "word" && about.examples.map(wordLink));
}

function go(to) {
  clearTimeout(remembering);
  history.pushState(null, "", to);
  return open();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  go(address(view, typed()));
});

form.addEventListener("input", async ({ target, inputType }) => {
  if ("live" in target.dataset) {
    fields = { ...(fields.with && { with: fields.with }), ...typed() };
    // Browsers limit how often the address may change, and servers how long it may be.
    const to = address(view, fields);
    clearTimeout(remembering);
    if (to.length < 40000) remembering = setTimeout(() => history.replaceState(null, "", to), 300);
    draw();
  } else if (target.list && inputType && inputType !== "insertReplacementText") {
    const start = target.value;
    const { words = [] } = await get("complete", { start });
    if (start === target.value) target.list.replaceChildren(...words.map((value) => el("option", { value })));
  } else if (target.list && view === "word" && target.matches(":focus")) {
    form.requestSubmit();
  }
});

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  await go(link.getAttribute("href"));
  // The link that had the focus may be gone, so the keyboard goes on from what is new.
  const why = document.getElementById("why");
  why?.scrollIntoView({ block: "nearest" });
  (why ?? (link.closest("nav") ? form.elements[0] : result)).focus({ preventScroll: true });
  if (!why) scrollTo(0, 0);
});

addEventListener("popstate", () => {
  clearTimeout(remembering);
  open();
});

const size = [`${number(about.words)} words`, `${about.dim} dimensions`, about.tokens && `${number(about.tokens)} tokens`];
document.getElementById("about").textContent = [about.name, ...size].filter(Boolean).join(" · ");
open();
