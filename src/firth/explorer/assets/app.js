// The address is the only state: a form writes it, and a view is drawn from it.
// Each entry of the history also keeps how far the page was scrolled.

import { card, cards, exported } from "./cards.js";
import { address, el, joined, link, message, narrow, number, wordLink } from "./dom.js";
import { views } from "./views.js";

const form = document.getElementById("form");
const result = document.getElementById("result");

async function get(name, fields = {}) {
  try {
    return await (await fetch(`/api${address(name, { ...fields, narrow: narrow() })}`)).json();
  } catch {
    return { error: "The explorer does not answer. Is `firth explore` still running?" };
  }
}

const about = await get("about");
// What each view held when it was left, so that changing tabs loses nothing.
const left = {};
const conditions = Object.entries(about.fields || {}).map(([name, values]) => values.map((value) => `${name}=${value}`));
const has = { groups: about.groups, conditions: conditions.length > 0 };
let view, fields, remembering, scrolling, drawing;
let lastWord = about.examples[0];
let stale = false;

/** Show the view that the address names. */
function open() {
  const name = location.pathname.slice(1) || (about.index ? "search" : "word");
  if (view) left[view] = { ...fields, ...Object.fromEntries(new FormData(form)) };
  if (name !== view) {
    form.replaceChildren(document.getElementById(name).content.cloneNode(true));
    for (const label of form.querySelectorAll("[data-needs]")) if (!has[label.dataset.needs]) label.remove();
    if (form.elements.where) form.elements.where.placeholder = conditions.flatMap((each) => each.slice(0, 1)).join("; ");
    result.replaceChildren();
  }
  view = name;
  for (const tab of document.querySelectorAll("nav a")) {
    tab.ariaCurrent = tab.pathname === `/${view}` ? "page" : null;
  }
  const asked = Object.fromEntries([...new URLSearchParams(location.search)].filter(([, value]) => value.trim()));
  const limits = { dim: about.dim, vocabulary: about.words };
  const usual = {
    dimensions: { ...limits, word: lastWord, power: about.power, weights: asked.power ? "power" : "own" },
    heat: { ...limits, words: about.examples.join(", ") },
  };
  form.reset();
  for (const input of form.querySelectorAll("[name]")) {
    if (input.name in limits) input.max = limits[input.name];
    input.value = asked[input.name] ?? usual[view]?.[input.name] ?? input.value;
  }
  fields = { ...asked, ...typed() };
  form.noValidate = Boolean(fields.like);
  return draw();
}

function typed() {
  return Object.fromEntries([...new FormData(form)].filter(([, value]) => value.trim()));
}

/** One question is asked at a time. A slider that moves meanwhile is answered where it then is. */
function draw() {
  for (const slider of form.querySelectorAll("[type=range]")) {
    const shown = number(slider.valueAsNumber, slider.name === "power" ? 2 : 0);
    slider.closest("label").querySelector("b").textContent = slider.name === "power" && fields.weights === "own" ? "not set" : shown;
  }
  const { title, named } = document.getElementById(view).dataset;
  const subject = named.split(" ").map((name) => fields[name]).filter(Boolean).join(", ");
  document.title = [subject, title, about.name, "Firth"].filter(Boolean).join(" · ");
  stale = true;
  drawing ??= (async () => {
    result.ariaBusy = "true";
    try {
      while (stale) {
        stale = false;
        const name = view;
        lastWord = fields.word ?? lastWord;
        const drawn = await answer(name, fields);
        if (name === view) result.replaceChildren(el("div", null, drawn));
      }
    } finally {
      drawing = null;
      result.ariaBusy = "false";
    }
  })();
  return drawing;
}

/** A view, between the warnings and the commands of all the requests that it made. */
async function answer(name, asked) {
  const replies = [];
  const ask = (api, more) => replies[replies.push(get(api, { ...asked, ...more })) - 1];
  const drawn = hint() ?? (await views[name](asked, ask, about));
  const settled = await Promise.all(replies);
  const all = (key) => settled.flatMap((reply) => reply[key] ?? []);
  const suggested = [...new Map(all("suggestions").map((each) => [each.word, each])).values()];
  const links = suggested.map((each) => link(name, { ...asked, ...each.fields }, each.word));
  const commands = all("commands").join("\n");
  return [
    [...new Set(all("warnings"))].map((text) => el("p", { class: "message warning", role: "status" }, text)),
    links.length > 0 && el("p", { class: "suggestions" }, "Close spellings: ", joined(links)),
    drawn,
    commands && cards(card("On the command line", "", exported(el("pre", null, commands), { text: () => commands }))),
  ];
}

/** What to show while a view still lacks a field. Without an index, a search says what it needs. */
function hint() {
  const lacking = [...form.querySelectorAll("[required]")].some((input) => !fields[input.name]);
  if (!lacking || (view === "search" && (fields.like || fields.document || !about.index))) return null;
  const examples = view === "word" && [" For example: ", joined(about.examples.map(wordLink))];
  return message(document.getElementById(view).dataset.hint, examples);
}

/** Bring this entry of the history up to date. */
const keep = (to) => history.replaceState({ scroll: scrollY }, "", to);

function push(to) {
  keep();
  history.pushState(null, "", to);
}

/** After a reload, or a step through the history. */
async function reopen() {
  const place = history.state?.scroll ?? 0;
  clearTimeout(remembering);
  await open();
  scrollTo(0, place);
}

/** Go to an address, and move the keyboard on to what is new, since its link may be gone. */
async function go(to, part) {
  clearTimeout(remembering);
  push(to);
  await open();
  const target = document.getElementById(part);
  target?.scrollIntoView({ block: "start" });
  target?.focus({ preventScroll: true });
  return target;
}

/** What the form now asks. A new word leaves behind how the one before was split and sorted. */
function asking() {
  const now = typed();
  if (fields.like && !now.query) now.like = fields.like;
  const fresh = [...form.querySelectorAll("[name]:not([data-live])")].some(({ name }) => now[name] !== fields[name]);
  const kept = Object.entries(fresh ? {} : fields).filter(([name]) => ["senses", "sort"].includes(name));
  return { now: { ...now, ...Object.fromEntries(kept) }, fresh };
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const { now } = asking();
  const changed = (...names) => names.every((name) => now[name]) && names.some((name) => now[name] !== fields[name]);
  go(address(view, now), (changed("with") && "why") || (changed("low", "high") && "leans"));
});

form.addEventListener("input", async ({ target, inputType }) => {
  if ("live" in target.dataset) {
    if (target.name === "power") form.elements.weights.value = "power";
    const { now, fresh } = asking();
    const to = address(view, now);
    clearTimeout(remembering);
    if (fresh) {
      push(to);
    } else if (to.length < 40000) {
      // Browsers limit how often the address may change, and servers how long it may be.
      remembering = setTimeout(() => keep(to), 300);
    }
    fields = now;
    draw();
  } else if (target.list?.id === "words" && inputType && inputType !== "insertReplacementText") {
    const start = target.value;
    const { words = [] } = await get("complete", { start });
    if (start === target.value) target.list.replaceChildren(...words.map((value) => el("option", { value })));
  } else if (target.list && view === "word" && target.matches(":focus")) {
    form.requestSubmit();
  }
});

document.addEventListener("click", async (event) => {
  const clicked = event.target.closest("a");
  if (!clicked || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  const tab = clicked.closest("nav") && clicked.pathname.slice(1);
  const to = tab ? address(tab, (tab === view ? fields : left[tab]) ?? {}) : clicked.getAttribute("href");
  if (await go(to, clicked.dataset.to)) return;
  (tab ? form.elements[0] : result).focus({ preventScroll: true });
  scrollTo(0, 0);
});

history.scrollRestoration = "manual";
addEventListener("popstate", reopen);
addEventListener("beforeunload", () => keep());
addEventListener("scroll", () => {
  clearTimeout(scrolling);
  scrolling = setTimeout(keep, 300);
});

document.getElementById("conditions").append(...conditions.flat().map((value) => el("option", { value })));
const size = [`${number(about.words)} words`, `${about.dim} dimensions`, about.tokens && `${number(about.tokens)} tokens`];
document.getElementById("about").textContent = [about.name, ...size].filter(Boolean).join(" · ");
reopen();
