// Panning and zooming a map, which the server draws afresh after every click. Listeners sit on the document, and the
// camera in this tab's storage, so that both outlive the map itself.

const [LEAST_SCALE, FAR_SCALE, MOST_FRAMED_SCALE, MOST_SCALE] = [0.05, 0.55, 1.6, 4];
const READABLE_SCALE = 0.9;
const ZOOM_STEP = 1.4;
const KEY_STEP = 80; // pixels
const SLIP = 6; // pixels that a click may wander before it is a drag
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const pointers = new Map();
let map, svg, whole, camera, travelled;

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const numbers = (text) => text.split(" ").map(Number);

function framing([left, top, width, height]) {
  const scale = Math.min(map.clientWidth / width, map.clientHeight / height, MOST_FRAMED_SCALE);
  return { x: left + width / 2, y: top + height / 2, scale };
}

// The player's own land, without more of the void around the map than need be.
function home() {
  const [own, all] = [framing(map.dataset.home ? numbers(map.dataset.home) : whole), framing(whole)];
  if (all.scale >= READABLE_SCALE) return all;
  const { x, y } = own;
  const scale = own.scale > FAR_SCALE / 2 ? clamp(own.scale, FAR_SCALE * 1.1, 1.2) : own.scale;
  const slack = (length, shown) => Math.max(length - shown / scale, 0) / 2;
  const [across, down] = [slack(whole[2], map.clientWidth), slack(whole[3], map.clientHeight)];
  return { x: clamp(x, all.x - across, all.x + across), y: clamp(y, all.y - down, all.y + down), scale };
}

function look({ x, y, scale }) {
  const [left, top, across, down] = whole;
  camera = { x: clamp(x, left, left + across), y: clamp(y, top, top + down), scale };
  const [width, height] = [map.clientWidth / scale, map.clientHeight / scale];
  svg.setAttribute("viewBox", [camera.x - width / 2, camera.y - height / 2, width, height].join(" "));
  map.classList.toggle("far", scale < FAR_SCALE);
  sessionStorage.setItem(map.dataset.select, JSON.stringify(camera));
}

function pan(across, down) {
  look({ ...camera, x: camera.x - across / camera.scale, y: camera.y - down / camera.scale });
}

// Whatever is under the given point of the screen stays there.
function zoom(factor, point) {
  const box = map.getBoundingClientRect();
  const [across, down] = point ? [point.x - box.x - box.width / 2, point.y - box.y - box.height / 2] : [0, 0];
  const scale = clamp(camera.scale * factor, LEAST_SCALE, MOST_SCALE);
  const shift = 1 / camera.scale - 1 / scale;
  look({ x: camera.x + across * shift, y: camera.y + down * shift, scale });
}

const CAMERA = {
  in: () => zoom(ZOOM_STEP),
  out: () => zoom(1 / ZOOM_STEP),
  home: () => look(home()),
  all: () => look(framing(whole)),
};
const KEYS = { "+": CAMERA.in, "=": CAMERA.in, "-": CAMERA.out, Home: CAMERA.home };

function adopt() {
  const drawn = document.querySelector(".map");
  if (drawn && drawn.querySelector("svg") === svg) return look(camera);
  map = drawn;
  if (!map) return;
  svg = map.querySelector("svg");
  whole = numbers(svg.getAttribute("viewBox"));
  look(JSON.parse(sessionStorage.getItem(map.dataset.select)) ?? home());
}

document.addEventListener("pointerdown", (event) => {
  if (!svg?.contains(event.target) || event.button) return;
  if (event.isPrimary) pointers.clear();
  pointers.set(event.pointerId, { x: event.x, y: event.y });
  travelled = pointers.size > 1 ? Infinity : 0;
});

document.addEventListener("pointermove", (event) => {
  if (!map) return;
  const before = pointers.get(event.pointerId);
  if (!before) return;
  const [across, down] = [event.x - before.x, event.y - before.y];
  travelled = Math.max(travelled, Math.hypot(across, down));
  if (travelled < SLIP) return;
  map.classList.add("dragged");
  pointers.set(event.pointerId, { x: event.x, y: event.y });
  const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
  pan(across / pointers.size, down / pointers.size);
  if (other) {
    const spread = (point) => Math.max(Math.hypot(point.x - other.x, point.y - other.y), 1);
    zoom(spread(event) / spread(before), { x: (event.x + other.x) / 2, y: (event.y + other.y) / 2 });
  }
});

for (const ending of ["pointerup", "pointercancel"]) {
  document.addEventListener(ending, (event) => {
    pointers.delete(event.pointerId);
    map?.classList.remove("dragged");
  });
}

document.addEventListener(
  "wheel",
  (event) => {
    if (!map?.contains(event.target)) return;
    event.preventDefault();
    zoom(Math.exp(-clamp(event.deltaY * (event.deltaMode ? 30 : 1), -150, 150) / 400), event);
  },
  { passive: false },
);

// This runs ahead of the board's own listeners, so that a drag is no click.
document.addEventListener(
  "click",
  (event) => {
    if (!map?.contains(event.target)) return;
    if (event.target.dataset.camera) CAMERA[event.target.dataset.camera]();
    else if (event.isTrusted && travelled >= SLIP) event.stopPropagation();
  },
  { capture: true },
);

document.addEventListener("keydown", (event) => {
  if (!map?.contains(event.target) || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in ARROWS) pan(...ARROWS[event.key].map((step) => step * KEY_STEP));
  else if (event.key in KEYS) KEYS[event.key]();
  else return;
  event.preventDefault();
});

// A place reached with Tab is brought into sight, before it is described.
document.addEventListener(
  "keyup",
  ({ key, target }) => {
    if (key !== "Tab" || !target.matches(".map .place")) return;
    const { x, y, width, height } = target.getBBox();
    look({ ...camera, x: x + width / 2, y: y + height / 2 });
  },
  { capture: true },
);

document.addEventListener("htmx:afterSwap", adopt);
window.addEventListener("resize", () => map && look(camera));
adopt();
