// A click on the map fills in the route: first its start, then its goal. A later click makes the old goal a stop.

document.addEventListener("click", ({ target }) => {
  const hex = target.closest("[data-hex]");
  const [start, via, goal] = ["start", "via", "goal"].map((id) => document.getElementById(id));
  if (!hex || !start) return;
  start.closest("details").open = true;
  hex.classList.add("picked");
  if (!start.value) {
    start.value = hex.dataset.hex;
    return;
  }
  if (goal.value && goal.value !== hex.dataset.hex) via.value = [via.value, goal.value].filter(Boolean).join(", ");
  goal.value = hex.dataset.hex;
});

// At full size, the party is brought into view.
document.addEventListener("change", ({ target }) => {
  if (target.id === "zoom") document.querySelector(".party")?.scrollIntoView({ block: "center", inline: "center" });
});
