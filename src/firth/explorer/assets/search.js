// An index's hits, and one whole document.

import { card, cards, exported, marked, numeric, paged, table, text, word } from "./cards.js";
import { el, joined, link, number, part, wordLink } from "./dom.js";

export async function search(fields, ask) {
  return fields.document ? part(await ask("document"), (data) => whole(data, fields)) : part(await ask("search"), (data) => hits(data, fields, ask));
}

const similar = (id, { where }, label) => link("search", { like: id, where }, label);

function hits(data, fields, ask) {
  const kept = Object.keys(data.rows[0]?.fields ?? {});
  const columns = [
    numeric("Rank", "rank"),
    text("Document", "id", (hit) => link("search", { ...fields, document: hit.id }, hit.id)),
    { ...text("Passage", "snippet", (hit) => el("span", { dir: "auto" }, marked(hit.marked))), kind: "text prose" },
    ...kept.map((heading) => ({ heading, value: (hit) => hit.fields[heading], kind: "text" })),
    numeric("Score", "score", 3),
    { heading: "More", show: (hit) => similar(hit.id, fields, "similar") },
  ];
  const title = fields.like ? `Documents like ${fields.like}` : `Documents about ${fields.query}`;
  const saved = data.total > data.most ? `the first ${number(data.most)}` : "all of them";
  const note = `Documents ranked: ${number(data.total)}. The best match comes first, and a copy or a download has ${saved}.`;
  return cards(card(title, note, paged(data, columns, { view: "search", fields, ask, api: "search" })));
}

function whole(data, fields) {
  const facts = Object.entries(data.fields).map((pair) => pair.join(": "));
  const words = (label, found) => found.length > 0 && el("p", null, label, joined(found.map(wordLink)), ".");
  const back = (fields.query || fields.like) && link("search", { ...fields, document: null }, "Back to the hits");
  return [
    el("p", { class: "links" }, back, similar(fields.document, fields, "Similar documents")),
    cards(
      card(`Document ${fields.document}`, facts.join(" · "),
        exported(el("p", { class: "document", dir: "auto" }, marked(data.marked)), { text: () => data.marked.join("") })),
      card("Its most distinctive words", "They are common here, and rare in the other documents.",
        table(data.terms, [word(), numeric("Weight", "weight", 3)]),
        data.match && [words("Words of the query in it: ", data.match.matched), words("Related words: ", data.match.related)]),
    ),
  ];
}
