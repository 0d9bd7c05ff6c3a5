// A word's page: its neighbours, why it is like another word, its senses and its lines.

import { card, cards, numeric, offset, paged, quote, quoted, section, seen, share, table, text, word } from "./cards.js";
import { wordMap } from "./charts.js";
import { address, el, joined, link, message, number, part, percent, wordLink } from "./dom.js";
import { byGroup } from "./groups.js";

const noCorpus = (what) => message(`${what} A model does not keep its text: start firth explore with --corpus.`);

export async function wordPage(fields, ask, about) {
  const [data, why, groups, lines, senses] = await Promise.all([
    ask("word"),
    fields.with && ask("explain"),
    about.groups && ask("groups"),
    about.corpus && ask("concordance"),
    about.corpus && fields.senses && ask("senses"),
  ]);
  // A word that was too rare for a vector still has its uses, and an inferred word may have none.
  const uses = lines && !lines.error && [groups && byGroup(groups, fields), sensesOf(senses, fields), concordance(lines, fields, ask)];
  if (data.error) return [message(data.error), uses];
  const known = data.frequency === null ? "" : `seen ${number(data.frequency)} times`;
  const own = data.own === null ? "" : `; ${percent(data.own)} of its vector is the text's own, and the rest the prior's`;
  return [
    el("h1", null, data.word, " ", el("small", null, data.inferred ? "inferred from its spelling" : known + own)),
    neighbours(data, fields),
    why && explanation(why, fields),
    about.corpus ? uses || (!data.inferred && message(lines.error)) : noCorpus("Senses and a concordance would be here."),
  ];
}

function neighbours(data, fields) {
  // A word with no counts has nothing to explain, so its neighbours lead to their own pages.
  const to = (other) => (data.inferred ? { word: other } : { ...fields, with: other });
  const neighbour = (row) => link("word", to(row.word), row.word, { to: "why", current: row.word === fields.with });
  const reliable = data.similar.some((row) => row.reliability !== null);
  const note = [
    "They could stand in its place.",
    !data.inferred && " Choose one to see why.",
    reliable && " Reliability is the chance that it would recur in another sample of such text.",
  ];
  const similar = [word("Word", "word", neighbour), numeric("Cosine", "cosine", 3), share("Reliability", "reliability"), seen];
  const mapLink = (other) => other !== data.word && address("word", to(other));
  return cards(
    card("Similar", note, table(data.similar, similar.flat())),
    card("Associated", "They are found with it. A count includes distance weights.",
      part(data.associated, (rows) => table(rows, [word(), offset, numeric("Score", "score", 2), numeric("Count", "count", 1)]))),
    card("Neighbourhood", "Two dimensions of many, so distances are rough.",
      part(data.map, (places) => wordMap(places, `The words nearest to “${data.word}”`, { chosen: [data.word, fields.with], link: mapLink }))),
  );
}

/** The parts of a cosine or of an axis score, by context and by document. */
export function traced(trace) {
  const listed = trace.contexts.reduce((sum, row) => sum + row.part, 0);
  const parts = [
    ["the contexts listed", listed],
    ["all other contexts", trace.from_contexts - listed],
    ["spelling", trace.from_spelling],
    ["the prior", trace.from_prior],
    ["the solver's tolerance", trace.remainder],
  ].filter(([, value]) => Math.abs(value) >= 0.0005);
  const sum = parts.map(([name, value]) => `${number(value, 3)} from ${name}`).join(", ");
  const counts = [numeric(trace.a, "count_a", 1), numeric(trace.b, "count_b", 1)];
  return cards(
    card("Contexts that add most", `The ${number(trace.score, 3)} is ${sum}. Beside each part are the context's counts.`,
      table(trace.contexts, [word("Context", "context"), offset, numeric("Part", "part", 4), ...counts])),
    card("Documents that add most", "Each context's part is shared among the documents that its count comes from.",
      trace.documents ? table(trace.documents, [numeric("Part", "part", 4), ...quoted]) : noCorpus("Documents and example lines would be here.")),
  );
}

function explanation(why, { word: a, with: b }) {
  const title = [`Why ${a} is like `, wordLink(b)];
  if (why.error) return section("why", title, "", message(why.error));
  const pair = { heading: "Pair", value: (line) => line.pair.join(" + "), kind: "text" };
  return section("why", title, `cosine ${number(why.cosine, 3)}`,
    part(why.trace, traced),
    why.examples && cards(card("Examples", "The words together, and each with the first contexts.", table(why.examples, [pair, ...quoted]))),
    why.rows && uncompressed(why.rows));
}

function uncompressed(why) {
  const counts = [numeric(why.a, "count_a", 1), numeric(why.b, "count_b", 1)];
  const columns = [word("Context", "context"), offset, numeric("Part", "contribution", 4), ...counts];
  const apart = (name, rows) =>
    card(`More with ${name}`, "Their parts of what the uncompressed rows' cosine lacks of 1.", table(rows, columns));
  const cosine = `Before they are compressed, the two rows of counts have the cosine ${number(why.context_cosine, 3)}`;
  return cards(
    card("Shared contexts", `${cosine}, which is the sum over ${number(why.shared)} contexts.`, table(why.contexts, columns)),
    apart(why.a, why.apart_a),
    apart(why.b, why.apart_b),
  );
}

function choices(label, fields, name, options, to) {
  const choice = ([value, title]) =>
    link("word", { ...fields, page: null, [name]: value }, title, { to, current: fields[name] === value });
  return el("p", { class: "links" }, el("span", null, label), Object.entries(options).map(choice));
}

function sensesOf(data, fields) {
  const numbers = choices("Split its uses into", fields, "senses", { 2: "two", 3: "three", 4: "four", 5: "five", auto: "as many as the text shows" }, "senses");
  if (!data || data.error) return section("senses", "Senses", "", numbers, data && message(data.error));
  const words = (heading, name, key) => ({
    heading,
    value: (sense) => sense[name].map((each) => each[key]).join(", "),
    show: (sense) => joined(sense[name].map((each) => wordLink(each[key]))),
    kind: "text words",
  });
  const lines = {
    heading: "Typical lines",
    value: (sense) => sense.lines.map((line) => `${line.left} ${line.word} ${line.right} [${line.id}]`).join("\n"),
    show: (sense) => sense.lines.map((line) => el("p", null, quote(line), " ", el("small", null, `[${line.id}]`))),
    kind: "text prose",
  };
  const columns = [numeric("Sense", "number"), share("Share", "share"), numeric("Uses", "uses"),
    words("Neighbours", "neighbours", "word"), words("Telling contexts", "contexts", "context"), lines];
  return section("senses", "Senses", "", numbers, cards(card("Clusters of uses", data.summary, table(data.senses, columns))));
}

function concordance(data, fields, ask) {
  const side = (heading, name) => ({ ...text(heading, name, (line) => el("div", null, el("bdi", null, line[name]))), kind: `side ${name}` });
  const columns = [side("Left", "left"), side("Word", "word"), side("Right", "right"), text("Document", "id")];
  const scores = [numeric("Count", "count"), numeric("logDice", "logdice", 1), numeric("Log-likelihood", "log_likelihood", 1)];
  const orders = { text: "the text's order", left: "the words to the left", right: "the words to the right" };
  return section("lines", "Concordance", `${number(data.total)} uses`,
    choices("Sort by", { sort: "text", ...fields }, "sort", orders, "lines"),
    cards(
      card("Lines", "A copy or a download has all of them.",
        paged(data, columns, { view: "word", fields, ask, api: "concordance", to: "lines" })),
      card("Collocates", `Whole counts within ${data.span[0]} words to the left and ${data.span[1]} to the right. A log-likelihood over 3.84 has p under 0.05.`,
        table(data.collocates, [word(), ...scores])),
    ));
}
