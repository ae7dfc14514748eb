// Colours and numbers Python, in listings and under the editor's see-through text.

const KEYWORDS = "and as assert break class continue def elif else False for from if import in is lambda None not or pass return True while";
const TOKEN = new RegExp(
  [
    /(?<comment>#.*)/,
    /(?<string>"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?)/,
    /(?<name>@[\w.]+|(?<=\b(?:def|class) )\w+)/,
    new RegExp(`(?<keyword>\\b(?:${KEYWORDS.replaceAll(" ", "|")})\\b)`),
    /(?<number>\b\d[\d_.]*)/,
    /[A-Za-z_]\w*|[^]/,
  ].map((part) => part.source).join("|"),
  "g",
);

function colour(listing, source) {
  const lines = [document.createElement("div")];
  for (const token of source.matchAll(TOKEN)) {
    const kind = Object.keys(token.groups).find((name) => token.groups[name]);
    token[0].split("\n").forEach((text, at) => {
      if (at) lines.push(document.createElement("div"));
      lines.at(-1).append(kind ? Object.assign(document.createElement("span"), { className: kind, textContent: text }) : text);
    });
  }
  listing.replaceChildren(...lines);
  listing.normalize();
  listing.dataset.coloured = "";
}

function mirror(textarea) {
  const listing = textarea.previousElementSibling;
  colour(listing, textarea.value);
  listing.scrollLeft = textarea.scrollLeft;
}

function colourAll() {
  for (const listing of document.querySelectorAll(".python:not([data-coloured])")) {
    if (listing.closest(".editor")) mirror(listing.nextElementSibling);
    else colour(listing, listing.textContent.trimEnd());
  }
  for (const problem of document.querySelectorAll(".problems [data-line]")) {
    problem.closest("form").querySelector(".editor .python").children[problem.dataset.line - 1]?.classList.add("wrong");
  }
}

const inEditor = (handle) => (event) => event.target.matches?.(".editor textarea") && handle(event.target, event);
let leaving = false;

document.addEventListener("input", inEditor(mirror));
document.addEventListener("scroll", inEditor((textarea) => (textarea.previousElementSibling.scrollLeft = textarea.scrollLeft)), true);
document.addEventListener("keydown", inEditor((textarea, event) => {
  const line = textarea.value.slice(0, textarea.selectionStart).split("\n").at(-1);
  const indent = line.match(/^ */)[0] + (line.endsWith(":") ? "    " : "");
  const text = { Tab: leaving || event.shiftKey ? null : "    ", Enter: `\n${indent}` }[event.key];
  leaving = event.key === "Escape";
  if (!text) return;
  event.preventDefault();
  document.execCommand("insertText", false, text); // the one way to type that keeps the undo history
}));
document.addEventListener("htmx:afterSwap", colourAll);
colourAll();
