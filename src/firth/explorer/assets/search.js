// An index's hits, and one whole document.

import { card, cards, exported, numeric, pages, table, text, word } from "./cards.js";
import { el, joined, link, part, wordLink } from "./dom.js";

export async function search(fields, ask) {
  return fields.document ? part(await ask("document"), (data) => whole(data, fields)) : part(await ask("search"), (data) => hits(data, fields));
}

const similar = (id, { where }, label) => link("search", { like: id, where }, label);

function hits(data, fields) {
  const kept = Object.keys(data.hits[0]?.fields ?? {});
  const columns = [
    text("Document", "id", (hit) => link("search", { ...fields, document: hit.id }, hit.id)),
    { ...text("Passage", "snippet", (hit) => el("span", { dir: "auto" }, hit.snippet)), kind: "text prose" },
    ...kept.map((heading) => ({ heading, value: (hit) => hit.fields[heading], kind: "text" })),
    numeric("Score", "score", 3),
    { heading: "More", show: (hit) => similar(hit.id, fields, "similar") },
  ];
  const title = fields.like ? `Documents like ${fields.like}` : `Documents about ${fields.query}`;
  return cards(card(title, "The best match comes first. Choose a document to read it.",
    table(data.hits, columns), pages("search", fields, data, data.hits.length)));
}

function whole(data, fields) {
  const facts = Object.entries(data.fields).map((pair) => pair.join(": "));
  const words = (label, found) => found.length > 0 && el("p", null, label, joined(found.map(wordLink)), ".");
  const back = (fields.query || fields.like) && link("search", { ...fields, document: null }, "Back to the hits");
  return [
    el("p", { class: "links" }, back, similar(fields.document, fields, "Similar documents")),
    cards(
      card(`Document ${fields.document}`, facts.join(" · "),
        exported(el("p", { class: "document", dir: "auto" }, data.text), { text: () => data.text })),
      card("Its weightiest words", "They are common here, and rare in the other documents.",
        table(data.terms, [word(), numeric("Weight", "weight", 3)]),
        data.match && [words("Words of the query in it: ", data.match.matched), words("Related words: ", data.match.related)]),
    ),
  ];
}
