// Clicking a board, and describing the place under the pointer. Listeners sit on the document, to outlive the board.

const REACH = 30; // pixels from the middle of a place

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const board = () => document.getElementById("map");

function centre(place) {
  const box = place.getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

function describe(place, point) {
  const tip = board()?.querySelector(".tip");
  if (!tip) return;
  tip.hidden = !place;
  if (!place) return;
  tip.textContent = place.getAttribute("aria-label");
  const box = board().getBoundingClientRect();
  const [x, y] = [point.x - box.x, point.y - box.y];
  tip.style.left = `${clamp(x + 18, 4, box.width - tip.offsetWidth - 6)}px`;
  tip.style.top = `${Math.max(y + 22 + tip.offsetHeight < box.height ? y + 22 : y - 14 - tip.offsetHeight, 4)}px`;
}

function visit(address) {
  htmx.ajax("GET", address, { source: board(), target: "#page", select: "#page", swap: "outerHTML show:none" });
}

document.addEventListener("pointermove", (event) => {
  describe(!event.buttons && event.pointerType === "mouse" && event.target.closest?.("#map .place"), event);
});

document.addEventListener("click", ({ target }) => {
  if (!target.matches("#map .place:not([hx-post])")) return;
  const key = encodeURIComponent(target.dataset.key ?? target.id.replace("at-", ""));
  visit(target.matches(".target") ? `${board().dataset.aim}&to=${key}` : `${board().dataset.select}?at=${key}`);
});

// On a phone the places of a graph are smaller than a finger, so a tap between them goes to the nearest.
document.addEventListener("click", ({ target, x, y }) => {
  if (!target.closest("#map .graph") || target.matches(".place")) return;
  const away = (place) => Math.hypot(centre(place).x - x, centre(place).y - y);
  const [nearest] = [...board().querySelectorAll(".place")].filter((place) => away(place) < REACH).sort((one, other) => away(one) - away(other));
  if (nearest) htmx.trigger(nearest, "click");
});

document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape" && board()?.contains(target) && document.getElementById("selection")) visit(board().dataset.select);
});

const HEADINGS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// On a board that does not pan, an arrow key goes to the nearest place that way.
document.addEventListener("keydown", (event) => {
  if (!HEADINGS[event.key] || !event.target.matches(".still .place")) return;
  event.preventDefault();
  const [[across, down], from] = [HEADINGS[event.key], centre(event.target)];
  const ahead = [...board().querySelectorAll(".place[tabindex]:not(details:not([open]) *)")].flatMap((place) => {
    const { x, y } = centre(place);
    const [forward, aside] = [(x - from.x) * across + (y - from.y) * down, (x - from.x) * down + (y - from.y) * across];
    return forward > 1 ? [{ place, distance: forward + 3 * Math.abs(aside) }] : [];
  });
  ahead.sort((one, other) => one.distance - other.distance)[0]?.place.focus();
});

document.addEventListener("keyup", ({ key, target }) => {
  if (key === "Tab" || HEADINGS[key]) describe(target.closest("#map .place"), centre(target));
});

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.target.id !== "page" || detail.requestConfig.elt.id === "poll") return;
  if (matchMedia("(max-width: 899px)").matches) document.querySelector(".table:not(.wide):has(#selection) #map")?.scrollIntoView({ block: "nearest" });
  // On a narrow screen, what needs an answer is below the board.
  document.querySelector("#decision, #aim, .wide #selection")?.scrollIntoView({ block: "nearest" });
});
