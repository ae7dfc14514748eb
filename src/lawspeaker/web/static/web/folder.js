// A server is told only a file's own name, so the paths in a chosen folder are sent beside the files.

document.addEventListener("change", ({ target }) => {
  if (!target.webkitdirectory) return;
  const path = (file) => file.webkitRelativePath.replace(/^[^/]*\//, "");
  const shown = [...target.files].filter((file) => !/(^|\/)\./.test(path(file)));
  target.form.elements.paths.value = shown.map(path).join("\n");
  const chosen = new DataTransfer();
  for (const file of shown) chosen.items.add(file);
  target.files = chosen.files;
});
