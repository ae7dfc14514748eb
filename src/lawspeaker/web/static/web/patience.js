// A click that comes while the last is still unanswered waits, and is made again on the page that the answer brings.
// If it would no longer say the same there, the reader is told that it did nothing.

const SENDERS = "#page :is(.place, button[hx-get], button[hx-post], form button:not([type=button]))";
const LINKS = "#page a[href]"; // to follow one would leave the waiting clicks behind
const INCIDENTAL = ["csrfmiddlewaretoken", "next"];

let isBusy = false;
const waiting = [];

const label = (control) => (control.getAttribute("aria-label") ?? control.textContent).trim();

// A form's fields include the game's headline, so nothing is carried over into another turn.
function meaning(control) {
  const fields = [...new FormData(control.form ?? undefined)].filter(([name]) => !INCIDENTAL.includes(name));
  const own = control.id || control.value || label(control);
  return JSON.stringify([control.closest("[id]").id, control.name, own, control.getAttribute("href"), fields]);
}

function hold(event, control) {
  if (!isBusy || !control) return;
  event.preventDefault();
  event.stopPropagation();
  waiting.push({ label: label(control), meaning: meaning(control) });
}

function giveUp() {
  const names = new Intl.ListFormat("en").format(new Set(waiting.map((click) => `“${click.label}”`)));
  const message = Object.assign(document.createElement("p"), { className: "message heed", role: "alert" });
  const clicks = waiting.length > 1 ? `${waiting.length} clicks` : "click";
  message.textContent = `Your next ${clicks}, on ${names}, came before the page had caught up, and did nothing.`;
  waiting.length = 0;
  document.querySelector(".status")?.after(message);
  message.scrollIntoView({ block: "nearest" });
}

function goOn(xhr) {
  isBusy = false;
  // Another page would wipe out a refusal before it was read.
  const wentWell = xhr.status === 200 && !document.querySelector("#page > .message.error");
  while (waiting.length && !isBusy) {
    const twins = [...document.querySelectorAll(`${SENDERS}, ${LINKS}`)].filter((each) => meaning(each) === waiting[0].meaning);
    if (!wentWell || twins.length !== 1 || twins[0].disabled) return giveUp();
    waiting.shift();
    twins[0].dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
  }
}

document.addEventListener("htmx:beforeSend", ({ detail }) => {
  if (detail.target.id !== "page" || detail.elt.id === "poll") return;
  isBusy = true;
  detail.xhr.addEventListener("loadend", () => goOn(detail.xhr));
});

document.addEventListener("click", (event) => event.cancelBubble || hold(event, event.target.closest(waiting.length ? `${SENDERS}, ${LINKS}` : SENDERS)), true);
document.addEventListener("submit", (event) => hold(event, event.target.querySelector(SENDERS)), true);
