// Moves a soldier without asking the site, so that no tap waits for the one before it.
const list = document.getElementById("order");

list.addEventListener("click", (press) => {
  const button = press.target.closest("button");
  if (!button) return;
  press.preventDefault();
  const row = button.closest("li");
  // The neighbour is what moves, since a moved button would lose the focus.
  if (button.name === "up") row.after(row.previousElementSibling);
  else row.before(row.nextElementSibling);
  for (const other of list.children) {
    other.querySelector("[name=up]").disabled = !other.previousElementSibling;
    other.querySelector("[name=down]").disabled = !other.nextElementSibling;
  }
  if (button.disabled) row.querySelector("button:enabled").focus();
});
