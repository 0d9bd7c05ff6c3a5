// Looks up any tested word. Everything else in the report works without this script.

const search = document.getElementById("search");
const [input, status, table] = ["input", "p", "table"].map((name) => search.querySelector(name));
const MOST = 20;
const stems = search.classList.contains("stems");
const LACKING = stems ? "Each word here stands for all the forms of its stem, so look for another form of yours. " : "That word was not tested: it is too rare, or not in the text. ";
const folded = (text) => text.normalize("NFC").toLowerCase().replaceAll("_", " ").trim();
const rows = JSON.parse(search.querySelector("script").textContent).map(([anchor, ...cells], at) => ({
  anchor,
  cells: [(at + 1).toLocaleString("en"), ...cells],
  key: folded(cells[0]),
}));

function show() {
  const typed = folded(input.value);
  // A stem starts as its words do, except perhaps for its last letter.
  const isStem = (key) => stems && key.length > 2 && typed.startsWith(key.slice(0, -1));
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
  const lacking = typed && found[0]?.key !== typed ? LACKING : "";
  status.textContent = lacking + (found.length > MOST ? `The first ${MOST} of ${found.length} words that hold it are shown.` : "");
}

input.addEventListener("input", show);
search.hidden = false;
show();
