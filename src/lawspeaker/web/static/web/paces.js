// The form for a new game asks for the length of a day or of a turn, whichever the chosen game is timed by.

const day = document.querySelector("[name=day]");
const { elements } = day.form;

function askForOnePace() {
  const [game] = (elements.other_preset.value || elements.preset.value).split(" ");
  const followsCalendar = day.dataset.games.split(" ").includes(game);
  day.closest(".field").style.display = followsCalendar ? "" : "none";
  elements.pace.closest(".field").style.display = followsCalendar ? "none" : "";
}

day.form.addEventListener("change", askForOnePace);
askForOnePace();
