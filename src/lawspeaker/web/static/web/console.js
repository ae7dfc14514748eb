// The command box. The server says how the text may go on.

const box = document.getElementById("console");
const [input, list, usage] = ["command", "completions", "usage"].map((id) => document.getElementById(id));
let offers = [];
let active = -1;
let asking;
let sent = "";

const made = (tag, properties) => Object.assign(document.createElement(tag), properties);

function highlight(at) {
  active = at;
  [...list.children].forEach((item, place) => (item.ariaSelected = place === at));
  input.setAttribute("aria-activedescendant", list.children[at]?.id ?? "");
  list.children[at]?.scrollIntoView({ block: "nearest" });
}

function show(found) {
  offers = found.offers;
  list.replaceChildren(
    ...offers.map(({ words, note }, at) => {
      const item = made("li", { id: `completion-${at}`, role: "option", onclick: () => accept(at) });
      item.append(made("code", { textContent: words }), " ", made("span", { className: "quiet", textContent: note }));
      return item;
    }),
  );
  list.hidden = !offers.length;
  input.ariaExpanded = !list.hidden;
  usage.textContent = found.usages.join("\n");
  highlight(-1);
}

async function suggest() {
  const text = input.value;
  const reply = await fetch(`${input.form.dataset.complete}?text=${encodeURIComponent(text.slice(0, 700))}`).catch(() => null);
  const found = reply?.ok && !reply.redirected ? await reply.json() : { offers: [], usages: [] };
  if (text === input.value) show(found);
}

function accept(at) {
  input.value = offers[at].text;
  input.focus();
  show({ offers: [], usages: [usage.textContent] });
  suggest();
}

function summon() {
  box.show();
  input.focus();
  suggest();
}

function onKey(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const isFresh = offers.length && !asking;
  if (step && offers.length) highlight((Math.max(active, -step) + step + offers.length) % offers.length);
  else if (event.key === "Tab" && !event.shiftKey && isFresh) accept(Math.max(active, 0));
  else if (event.key === "Enter" && active >= 0) accept(active);
  else if (event.key !== "Tab" || event.shiftKey || !asking) return;
  else asking.then(() => offers.length && accept(0));
  event.preventDefault();
}

if (box) {
  input.addEventListener("keydown", onKey);
  input.addEventListener("input", () => {
    highlight(-1);
    const mine = (asking = new Promise((done) => setTimeout(done, 60))
      .then(() => mine === asking && suggest())
      .then(() => mine === asking && (asking = null)));
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && box.open) box.close();
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input:not([type=range]), textarea, select")) return;
    event.preventDefault();
    summon();
  });
  document.addEventListener("click", ({ target }) => {
    if (target.closest("#summon")) summon();
    if (target.id === "dismiss") box.close();
  });
  input.form.addEventListener("htmx:beforeSend", () => (sent = input.value));
  document.addEventListener("commanded", () => {
    if (input.value.startsWith(sent)) input.value = input.value.slice(sent.length); // the next may have been begun
    show({ offers: [], usages: [] });
  });
}
