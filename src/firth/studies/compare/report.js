// Looks up any tested word. Everything else in the report works without this script.

const search = document.getElementById("search");
const [input, status, table] = ["input", "p", "table"].map((name) => search.querySelector(name));
const MOST = 20;
const facts = JSON.parse(search.querySelector("script").textContent);
const folded = (text) => text.normalize("NFC").toLowerCase().replaceAll("_", " ").replace(/[‘’ʼ]/g, "'").replace(/["“”]/g, "").trim();
const rows = facts.rows.map(([anchor, ...cells], at) => ({
  anchor,
  cells: [(at + 1).toLocaleString("en"), ...cells],
  key: folded(cells[0]),
}));
const untested = new Map(facts.untested.map(([word, uses]) => [folded(word), uses]).reverse());

function whyUntested(typed) {
  const uses = untested.get(typed);
  if (uses) {
    const where = uses.flatMap((times, at) => (times ? `${times.toLocaleString("en")} in ${facts.groups[at]}` : []));
    const fact = where.length === 1 ? `“${typed}” is used in one group only. Its uses: ${where}.` : `Uses of “${typed}”: ${where.join("; ")}.`;
    const why = facts.targets ? "It was not among the words that were asked for." : `A word is tested only if two groups use it at least ${facts.least} times among other words.`;
    return `${fact} ${why}`;
  }
  if (/\s/.test(typed)) return `Only single words are tested, unless a phrase is asked for. Run firth compare with --word "${typed}".`;
  if (facts.stems) return "Each word here stands for all the forms of its stem, so look for another form of yours.";
  return `“${typed}” was not tested: ${facts.fewest ? `the texts use it fewer than ${facts.fewest} times, or not at all` : "it is too rare, or not in the texts"}.`;
}

function show() {
  const typed = folded(input.value);
  // A stem starts as its words do, except perhaps for its last letter.
  const isStem = (key) => facts.stems && key.length > 2 && typed.startsWith(key.slice(0, -1));
  const fit = ({ key }) => (key === typed ? Number.MAX_VALUE : isStem(key) * key.length);
  const found = typed ? rows.filter(({ key }) => key.includes(typed) || isStem(key)) : [];
  found.sort((a, b) => fit(b) - fit(a));
  table.tBodies[0].replaceChildren();
  for (const { anchor, cells } of found.slice(0, MOST)) {
    const line = table.tBodies[0].insertRow();
    for (const text of cells) line.insertCell().textContent = text;
    if (anchor) {
      const link = Object.assign(document.createElement("a"), { href: `#${anchor}`, textContent: cells[1] });
      line.cells[1].replaceChildren(link);
    }
  }
  table.parentElement.hidden = !found.length;
  const exact = found[0]?.key === typed && found[0].cells;
  const said = exact ? facts.verdicts[exact[2]].replace("{}", () => exact[1]) : typed && whyUntested(typed);
  status.textContent = said + (found.length > MOST ? ` The first ${MOST} of ${found.length} words that hold it are shown.` : "");
}

input.addEventListener("input", show);
search.hidden = false;
show();
// A reload keeps the distance from the top, though the words that were found above are gone.
addEventListener("pageshow", () => document.querySelector(":target")?.scrollIntoView());
