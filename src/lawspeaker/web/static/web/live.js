// Refreshes a game's page when its live socket has news.

const LONGEST_WAIT = 5000; // milliseconds between tries to connect
const address = document.getElementById("poll")?.dataset.live;
let heard = 0; // messages so far
let asked = 0; // those that the refresh under way will answer
let shown = 0;

function refresh() {
  if (shown === heard || document.hidden || document.querySelector(".htmx-request")) return;
  asked = heard;
  htmx.trigger("#poll", "news");
}

function lookAgain() {
  heard++;
  refresh();
}

function connect(wait) {
  const socket = new WebSocket(new URL(address, location.href).href.replace("http", "ws"));
  socket.onmessage = () => {
    wait = 250;
    lookAgain();
  };
  // Each try looks at the page too, so that one behind a proxy that passes no sockets still keeps up.
  socket.onclose = () =>
    setTimeout(() => {
      lookAgain();
      connect(Math.min(wait * 2, LONGEST_WAIT));
    }, wait * (0.5 + Math.random() / 2));
}

if (address) {
  // News that came during a click is still to be shown.
  document.addEventListener("htmx:beforeRequest", ({ detail }) => {
    detail.xhr.addEventListener("loadend", () => setTimeout(refresh, 100));
    if (detail.elt.id !== "poll") return;
    for (const end of ["load", "error"]) detail.xhr.addEventListener(end, () => (shown = asked));
  });
  document.addEventListener("visibilitychange", refresh);
  for (const change of ["online", "offline"]) window.addEventListener(change, lookAgain);
  // A draft of orders is no news to the server, so the page must not say what it has seen.
  document.addEventListener("commanded", () => {
    document.getElementById("poll").removeAttribute("hx-headers");
    lookAgain();
  });
  connect(250);
}
