// What the server cannot do for a page: local times, and keeping the reader's work safe while it refreshes.

const UNITS = [["day", 86400, 2], ["hour", 3600, 2], ["minute", 60, 1], ["second", 1, 0]];
const relative = new Intl.RelativeTimeFormat("en");

function showTimes() {
  for (const time of document.querySelectorAll("time")) {
    const moment = new Date(time.dateTime);
    const seconds = Math.max((moment - Date.now()) / 1000, 0);
    const [unit, length] = UNITS.find(([, length, least]) => seconds >= length * least);
    time.title = moment.toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    time.textContent = "relative" in time.dataset ? relative.format(Math.round(seconds / length), unit) : time.title;
  }
}

function isBeingWrittenIn(page) {
  const fields = page.querySelectorAll("[data-edited], select:focus, textarea:focus, input:focus:not([readonly])");
  return [...fields].some((field) => !field.closest("[hx-preserve]"));
}

let openDetails = [];

document.addEventListener("input", (event) => (event.target.dataset.edited = ""));

document.addEventListener("htmx:beforeRequest", (event) => {
  const isPoll = event.detail.elt.id === "poll";
  if (event.detail.elt.matches(".lines *, .problems, .verdicts, .preview, .preview *")) return;
  // A poll that is still on its way would otherwise land on top of the reply to a click.
  if (!isPoll && document.getElementById("poll")) htmx.trigger("#poll", "htmx:abort");
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.id !== "page" || !detail.shouldSwap) return;
  if (!detail.serverResponse.includes('id="page"')) return location.reload(); // signed out meanwhile
  if (detail.requestConfig.elt.id === "poll" && isBeingWrittenIn(detail.target)) {
    detail.shouldSwap = false;
    const fresh = new DOMParser().parseFromString(detail.serverResponse, "text/html");
    document.querySelector(".status").replaceWith(fresh.querySelector(".status"));
    document.getElementById("poll").setAttribute("hx-headers", fresh.getElementById("poll").getAttribute("hx-headers"));
    showTimes();
  }
  openDetails = [...document.querySelectorAll("details[open][id]")].map((details) => details.id);
});

document.addEventListener("htmx:afterSwap", () => {
  for (const id of openDetails.splice(0)) document.getElementById(id)?.setAttribute("open", "");
  showTimes();
});

for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, () => document.body.classList.add("offline"));
}
document.addEventListener("htmx:responseError", ({ detail }) => {
  if (detail.xhr.status !== 503 || detail.requestConfig.verb !== "post") return;
  const words = new DOMParser().parseFromString(detail.xhr.response, "text/html").querySelector("main p")?.textContent;
  const message = Object.assign(document.createElement("p"), { className: "message error", role: "alert" });
  message.textContent = words ?? "The server cannot take that just now.";
  document.querySelector(".status")?.after(message);
});
document.addEventListener("htmx:beforeOnLoad", () => document.body.classList.remove("offline"));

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

showTimes();
setInterval(showTimes, 1000);
