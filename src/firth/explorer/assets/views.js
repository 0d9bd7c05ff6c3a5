// Each view turns the fields of its address into elements. `ask` gets the data behind a view.

import { bar, heatMap, spectrum, wordMap } from "./charts.js";
import { address, bytes, card, cards, el, message, number, part, table, wordLink } from "./dom.js";

const MAX_TEXT = 3000;
const seen = ["Seen", (row) => number(row.frequency)];
const linked = ["Word", (row) => wordLink(row.word)];
const score = (name, heading) => [heading, (row) => number(row[name], 3)];
const placed = (word, offset) => [
  wordLink(word),
  offset !== null && el("small", null, offset < 0 ? " just before" : " just after"),
];

async function word(fields, ask) {
  const [data, why] = await Promise.all([ask("word"), fields.with && ask("explain")]);
  if (data.error) return message(data.error);
  const explain = (other) => other !== data.word && address("word", { ...fields, with: other });
  const neighbour = (row) =>
    el("a", { href: explain(row.word), dir: "auto", "aria-current": row.word === fields.with }, row.word);
  const known = data.frequency === null ? "" : `seen ${number(data.frequency)} times`;
  const associated = [
    ["Word", (row) => placed(row.word, row.offset)],
    ["Score", (row) => number(row.score, 2)],
    ["Count", (row) => number(row.count, 1)],
  ];
  return [
    el("h1", null, data.word, " ", el("small", null, data.inferred ? "inferred from its spelling" : known)),
    cards(
      card("Similar", "They could stand in its place. Choose one to see why.",
        table(data.similar, [["Word", neighbour], score("cosine", "Cosine"), seen])),
      card("Associated", "They are found with it. A count includes distance weights.",
        part(data.associated, (rows) => table(rows, associated))),
      card("Neighbourhood", "Two dimensions of many, so distances are rough.",
        part(data.map, (places) => wordMap(places, { chosen: [data.word, fields.with], link: explain }))),
    ),
    why ? el("div", { id: "why", tabindex: -1 }, part(why, explanation)) : null,
  ];
}

function explanation(why) {
  const columns = [
    ["Context", (row) => placed(row.context, row.offset)],
    ["Part", (row) => number(row.contribution, 4)],
    [why.a, (row) => number(row.count_a, 1)],
    [why.b, (row) => number(row.count_b, 1)],
  ];
  const cosines = `cosine ${number(why.cosine, 3)} as vectors, ${number(why.context_cosine, 3)} as uncompressed rows`;
  const apart = (word, rows) =>
    card(`More with ${word}`, "Their parts of what the rows' cosine lacks of 1, and their counts.", table(rows, columns));
  const quoted = [
    ["Pair", (line) => line.pair.join(" + ")],
    ["Line", (line) => [line.left, " ", el("b", null, line.word), " ", line.right], "text"],
    ["Document", (line) => line.id],
  ];
  return [
    el("h1", null, `Why ${why.a} is like `, wordLink(why.b), " ", el("small", null, cosines)),
    cards(
      card("Shared contexts", `The parts of all ${number(why.shared)} add up to the rows' cosine. Beside each are its counts.`,
        table(why.contexts, columns)),
      apart(why.a, why.apart_a),
      apart(why.b, why.apart_b),
    ),
    why.examples && cards(card("Examples", "From the text.", table(why.examples, quoted))),
  ];
}

async function analogy({ a, b, c }, ask) {
  return part(await ask("analogy"), ({ answers }) => scored(`${a} is to ${b} as ${c} is to`, "The best answer comes first.", answers));
}

async function axis({ low, high }, ask) {
  return part(await ask("axis"), ({ answers }) =>
    scored(`From ${low} to ${high}`, "Each word's cosine with the mean direction of the pairs.", answers));
}

function scored(title, note, rows) {
  const largest = Math.max(...rows.map((row) => Math.abs(row.score)));
  const signed = rows.some((row) => row.score < 0);
  const columns = [linked, ["", (row) => bar(row.score, largest, signed)], score("score", "Score"), seen];
  return cards(card(title, note, table(rows, columns)));
}

async function dimensions(fields, ask) {
  return part(await ask("dimensions"), (data) => {
    const [rows, columns] = data.table;
    const facts = {
      "Energy kept": `${number(100 * data.energy, 1)}%`,
      "Frobenius error": number(data.frobenius_error, 1),
      [data.projected ? "Spectral error, at most" : "Spectral error"]: number(data.spectral_error, 1),
      [`Full table, ${number(rows)} × ${number(columns)}`]: bytes(4 * rows * columns),
      [`Vectors, ${number(rows)} × ${number(data.dim)}`]: bytes(4 * rows * data.dim),
    };
    const list = Object.entries(facts).map(([name, value]) => [el("dt", null, name), el("dd", null, value)]);
    const end = (words) => el("p", null, words.map((word, at) => [at ? ", " : "", wordLink(word)]));
    return cards(
      card(`Similar to ${fields.word}`, `Among the ${number(rows)} commonest words. Nothing is trained again.`,
        part(data.similar, (found) => table(found, [linked, score("cosine", "Cosine"), seen]))),
      card("Singular values", "On a log scale. The grey ones are dropped.", spectrum(data.spectrum, data.dim)),
      card("Kept and lost", "Energy and error are those of the model's whole table. Sizes are dense, at 4 bytes a number.",
        el("dl", null, list),
        el("h2", null, `The two ends of dimension ${data.dim}`), end(data.last.low), end(data.last.high)),
    );
  });
}

const STEPS = {
  Counts: "How often the row's word stands near the column's.",
  PPMI: "The log of how much more often than chance.",
  "The model's table": "After the model's own reweighting.",
};

async function heat(_, ask) {
  return part(await ask("heat"), ({ panels, words, contexts, ranked }) => [
    cards(panels.map((panel) => heatMap(panel, words, contexts, STEPS[panel.title] ?? "What the vectors keep of it."))),
    !ranked && message("Only a model made by an SVD has a reconstruction."),
  ]);
}

async function playground({ text = "" }, ask) {
  if ([...text].length > MAX_TEXT) return message(`The playground takes ${number(MAX_TEXT)} characters at most.`);
  return part(await ask("play"), ({ tokens, distinct, words, panels, dim, map }) => [
    el("p", { class: "note" }, `${number(tokens)} tokens and ${number(distinct)} words.`,
      distinct > words.length && ` The tables show the ${words.length} commonest.`),
    cards(
      panels.map((panel) => heatMap(panel, words, words, STEPS[panel.title])),
      card("Map", `The PPMI table compressed to ${dim} dimensions, and drawn in two.`, wordMap(map)),
    ),
  ]);
}

async function search({ like, query }, ask) {
  const columns = [
    ["Document", (hit) => hit.id],
    ["Passage", (hit) => el("span", { dir: "auto" }, hit.snippet), "text"],
    score("score", "Score"),
    ["", (hit) => el("a", { href: address("search", { like: hit.id }) }, "similar")],
  ];
  return part(await ask("search"), ({ hits }) =>
    cards(card(like ? `Documents like ${like}` : `Documents about ${query}`, "The best match comes first.", table(hits, columns))));
}

export const views = { word, analogy, axis, dimensions, heat, playground, search };
