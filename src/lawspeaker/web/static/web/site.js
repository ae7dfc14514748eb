// What the server cannot do for a page: local times, and keeping the reader's work safe while it refreshes.

import { morph } from "./morph.js";

const UNITS = [["day", 86400, 2], ["hour", 3600, 2], ["minute", 60, 1], ["second", 1, 0]];
const relative = new Intl.RelativeTimeFormat("en");
const local = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });

function showTimes() {
  for (const time of document.querySelectorAll("time")) {
    const moment = new Date(time.dateTime);
    const seconds = Math.max((moment - Date.now()) / 1000, 0);
    const [unit, length] = UNITS.find(([, length, least]) => seconds >= length * least);
    time.title = local.format(moment);
    const words = "relative" in time.dataset ? relative.format(Math.round(seconds / length), unit) : time.title;
    if (time.textContent !== words) time.textContent = words;
  }
}

// A refused form comes back filled in, and news must no more empty it than one that is being typed in.
function keepWhatWasRefused() {
  if (!document.querySelector("#page > .message.error")) return;
  for (const field of document.querySelectorAll("#page :is(textarea, input:not([type=hidden], [readonly]))")) {
    if (field.value && !field.closest("details:not([open])")) field.dataset.edited = "";
  }
}

function sayOffline(isOffline) {
  document.getElementById("offline").textContent = isOffline ? "The connection is lost. This page will catch up when it is back." : "";
}

let openDetails = [];
let lastFocused;
let lastToAsk; // for the whole page

document.addEventListener("input", (event) => {
  const { target } = event;
  target.toggleAttribute("data-edited", target.matches("select, [type=checkbox], [type=radio]") || target.value !== target.defaultValue);
});

document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (detail.target.id === "page") lastToAsk = detail.elt;
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.id !== "page" || !detail.shouldSwap) return;
  if (!detail.serverResponse.includes('id="page"')) return location.reload(); // signed out meanwhile
  if (detail.requestConfig.elt.id !== "poll") {
    openDetails = [...document.querySelectorAll("details[open][id]")].map((details) => details.id);
    return;
  }
  detail.shouldSwap = false;
  // A later click brings a newer page, and htmx needs its button to be still there when that comes.
  if (lastToAsk.id !== "poll" || !detail.target.isConnected) return;
  const fresh = new DOMParser().parseFromString(detail.serverResponse, "text/html");
  document.title = fresh.title;
  morph(detail.target, fresh.getElementById("page"));
  htmx.process(detail.target);
  htmx.trigger(detail.target, "htmx:afterSwap", detail);
});

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  for (const id of openDetails.splice(0)) document.getElementById(id)?.setAttribute("open", "");
  if (detail.target.id === "page" && detail.requestConfig.elt.id !== "poll") keepWhatWasRefused();
  showTimes();
});

// A form's menus come afresh when one is chosen. They are still the reader's, with whatever was typed meanwhile.
document.addEventListener("htmx:afterSwap", ({ target, detail }) => {
  if (!target.matches(".fields")) return;
  for (const field of target.querySelectorAll("[name]")) {
    const before = detail.target.querySelector(`[name="${field.name}"]`);
    if (before?.matches("input, textarea") && field.matches("input, textarea")) field.value = before.value;
    field.toggleAttribute("data-edited", field.value !== "");
    if (field.name === lastFocused && document.activeElement === document.body) field.focus();
  }
});
document.addEventListener("focusin", ({ target }) => (lastFocused = target.name));

document.addEventListener("htmx:sendError", () => sayOffline(true));
document.addEventListener("htmx:responseError", ({ detail }) => {
  sayOffline(detail.xhr.status >= 500);
  if (detail.xhr.status !== 503 || detail.requestConfig.verb !== "post") return;
  const words = new DOMParser().parseFromString(detail.xhr.response, "text/html").querySelector("main p")?.textContent;
  const message = Object.assign(document.createElement("p"), { className: "message error", role: "alert" });
  message.textContent = words ?? "The server cannot take that just now.";
  document.querySelector(".status")?.after(message);
});
document.addEventListener("htmx:beforeOnLoad", () => sayOffline(false));

document.addEventListener("change", (event) => {
  if (event.target.matches("select.reloads")) htmx.trigger(event.target.closest("[hx-get]"), "chosen");
  if (event.target.matches("select.menu")) htmx.trigger(event.target.closest(".fields"), "chosen");
});

document.addEventListener("keydown", (event) => {
  if (event.target.matches(".place") && ["Enter", " "].includes(event.key)) {
    event.preventDefault();
    htmx.trigger(event.target, "click");
  }
});

document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey) && target.matches("textarea")) target.form.requestSubmit();
  if (key === "Escape" && target.closest("#more[open]")) document.querySelector("#more summary").click();
});

document.addEventListener("click", ({ target }) => {
  if (!target.closest("#more")) document.getElementById("more")?.removeAttribute("open");
});

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("click", async ({ target }) => {
  if (!target.dataset?.copy) return;
  target.parentElement.querySelector("input").select();
  await navigator.clipboard?.writeText(target.dataset.copy);
  target.textContent = navigator.clipboard ? "Copied" : "Selected";
});

document.addEventListener("click", ({ target }) => {
  if (!target.matches(".tile")) return;
  const word = target.form.querySelector(".word");
  word.value += target.textContent;
  word.dispatchEvent(new Event("input", { bubbles: true }));
});

keepWhatWasRefused();
showTimes();
setInterval(showTimes, 1000);
