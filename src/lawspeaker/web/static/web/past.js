// The Earlier and Later buttons move the slider, which loads the moment.

document.addEventListener("click", ({ target }) => {
  if (!target.matches("#earlier, #later")) return;
  const slider = document.getElementById("line");
  slider.value = target.dataset.line;
  htmx.trigger(slider.form, "submit");
});
