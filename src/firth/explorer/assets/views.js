// Each view turns the fields of its address into elements. `ask` gets the data behind a view.

import { card, cards, exported, numeric, section, seen, table, word } from "./cards.js";
import { bars, heatMap, spectrum, wordMap } from "./charts.js";
import { bytes, el, joined, link, message, number, part, percent, wordLink } from "./dom.js";
import { search } from "./search.js";
import { traced, wordPage } from "./word.js";

const MAX_TEXT = 3000;
const score = numeric("Score", "score", 3);

async function analogy({ a, b, c }, ask) {
  return part(await ask("analogy"), ({ answers }) => cards(
    card(`${a} is to ${b} as ${c} is to`, "The best answer comes first.", table(answers, [word(), score, ...seen])),
    card("Scores", "3CosAdd adds and subtracts the cosines with the three words, and 3CosMul multiplies and divides them.", bars(answers, `${a} is to ${b} as ${c} is to …`, "A higher score is a better answer.")),
  ));
}

async function axis(fields, ask) {
  return part(await ask("axis"), ({ low, high, answers, trace }) => {
    const ends = [low.join(", "), high.join(", ")];
    const why = (row) => link("axis", { ...fields, why: row.word }, row.word, { to: "why", current: row.word === fields.why });
    return [
      cards(
        card(`From ${ends[0]} to ${ends[1]}`, "Each word's cosine with the mean direction of the pairs. Choose one to see why.",
          table(answers, [word("Word", "word", why), score, ...seen])),
        card("The axis", "At zero, a word leans toward neither end.", bars(answers, "Words along an axis", "Each bar is the word's cosine with the axis.", ends)),
      ),
      trace && section("why", ["Why ", wordLink(fields.why), " lies there"], "", part(trace, traced)),
    ];
  });
}

const OWN_WEIGHTS = "The dimensions weigh as they do in the model. Move the power to weigh them by their singular values.";
const BY_POWER = "At a power of 0 every dimension weighs alike, and at 1 each weighs as much as its singular value.";

async function dimensions(fields, ask) {
  return part(await ask("dimensions"), (data) => {
    const [rows, columns] = data.table;
    const facts = [
      ["Explained variance", data.energy, percent],
      ["Frobenius error", data.frobenius_error, number],
      ...(data.spectral_error === null ? [] : [["Spectral error", data.spectral_error, number]]),
      [`Full table, ${number(rows)} × ${number(columns)}`, 4 * rows * columns, bytes],
      [`Vectors, ${number(rows)} × ${number(data.dim)}`, 4 * rows * data.dim, bytes],
    ];
    const list = el("dl", null, facts.map(([name, value, show]) => [el("dt", null, name), el("dd", null, show(value, 1))]));
    const end = (words) => el("p", null, joined(words.map(wordLink)));
    return cards(
      card(fields.word ? `Similar to ${fields.word}` : "Similar words",
        `Among the ${number(rows)} commonest words. Nothing is trained again. ${fields.weights === "own" ? OWN_WEIGHTS : BY_POWER}`,
        part(data.similar, (found) => table(found, [word(), numeric("Cosine", "cosine", 3), ...seen]))),
      card("Singular values", "How much of the table each dimension holds, on a log scale. The grey ones are dropped.", spectrum(data.spectrum, data.dim)),
      card("Kept and lost",
        `Explained variance is the share of the whole table's sum of squares that is kept. The Frobenius error is the size of all that is lost${data.spectral_error === null ? "" : ", and the spectral error that of its largest pattern"}. Sizes are dense, at 4 bytes a number.`,
        exported(list, { rows: () => [["Figure", "Value"], ...facts.map((fact) => fact.slice(0, 2))] }),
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
  return part(await ask("play"), ({ tokens, distinct, words, panels, map }) => [
    el("p", { class: "note" }, `Tokens: ${number(tokens)}. Distinct words: ${number(distinct)}.`,
      distinct > words.length && ` The tables show the ${words.length} commonest.`),
    cards(
      panels.map((panel) => heatMap(panel, words, words, STEPS[panel.title])),
      card("Map", map.dim && `The PPMI table compressed to rank ${map.dim}, and drawn in two dimensions.`,
        part(map, ({ places }) => wordMap(places, "A map of the words"))),
    ),
  ]);
}

export const views = { word: wordPage, analogy, axis, dimensions, heat, playground, search };
