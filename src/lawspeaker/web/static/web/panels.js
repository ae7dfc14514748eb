// A form that is open outlives a refresh of its page. One that is shut gives way, so that its menus stay up to date.

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.id !== "page" || !detail.shouldSwap) return;
  for (const blank of document.querySelectorAll(".blank:not([open])")) blank.removeAttribute("id");
});
