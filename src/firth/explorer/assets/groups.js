// A word's rate, neighbours and lean in each group of the text.

import { card, cards, numeric, section, table, text, word } from "./cards.js";
import { intervals } from "./charts.js";
import { el, number, part, wordLink } from "./dom.js";

const group = text("Group", "group");
const gap = text("Gap", "gap");

/** An interval is one cell on the page, and two in a download. */
const interval = (digits) => [
  { heading: "95% interval", show: ({ low, high }) => (low === null ? "–" : `${number(low, digits)} to ${number(high, digits)}`) },
  ...["Low", "High"].map((heading) => ({ ...numeric(heading, heading.toLowerCase()), hidden: true })),
];

const chance = (name) => ({ ...numeric(name, name), show: (row) => (row[name] < 0.001 ? "< 0.001" : number(row[name], 3)) });

export function byGroup(data, fields) {
  return section("groups", "By group", "", part(data, ({ rates, neighbours, leans }) => [
    rateCards(rates, fields.word),
    part(neighbours, neighbourCards),
    el("div", { id: "leans", tabindex: -1 }, part(leans, (found) => leanCards(found, fields.word))),
  ]));
}

function rateCards({ rows, notes }, asked) {
  const points = rows.map((row) => ({ ...row, estimate: row.rate }));
  return cards(
    card("Rate", notes.join(" "), table(rows, [group, numeric("Per million", "rate", 1), ...interval(1), numeric("Uses", "uses")])),
    card("Rate in each group", "", intervals(points, `Uses of “${asked}” per million tokens`)),
  );
}

function neighbourCards({ rows, notes }) {
  const near = word("Word", "other", (row) => row.other && wordLink(row.other));
  const columns = [near, numeric("Similarity", "estimate", 3), ...interval(3), gap];
  const note = "A similarity is the mean cosine of the word's uses with another word, less that of all the group's words.";
  return [
    el("p", { class: "note" }, [note, ...notes].join(" ")),
    cards([...Map.groupBy(rows, (row) => row.group)].map(([name, own]) => card(`Neighbours in ${name}`, "", table(own, columns)))),
  ];
}

function leanCards({ rows, differences, ends }, asked) {
  const apart = [group, text("Against", "versus"), numeric("Difference", "estimate", 3), ...interval(3), chance("p"), chance("q")];
  return [
    cards(
      card("Lean", `Above zero, its uses lie further toward ${ends[1]} than those of the group's average word do.`,
        table(rows, [group, numeric("Lean", "estimate", 3), ...interval(3), numeric("Uses", "uses"), gap])),
      card("Lean in each group", "", intervals(rows, `The lean of “${asked}”`, ends)),
    ),
    differences.length > 0 && cards(card("Differences of lean", "With q of 0.05 or more, chance could explain the difference.", table(differences, apart))),
  ];
}
