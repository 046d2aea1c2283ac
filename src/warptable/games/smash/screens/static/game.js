// Entering a result: tap the players in finishing order. Tapping one again goes back to there.

const orders = new WeakMap(); // For each form, the taps so far: [{ button, tied }].
const ORDINALS = ["", "1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th"];

const last = (list) => list[list.length - 1];

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".finish-line [type=button]");
  if (!button) return;
  const form = button.closest(".finish-line");
  const order = orders.get(form) ?? [];
  const index = order.findIndex((tap) => tap.button === button);

  if (button.matches("[data-ties]")) {
    last(order).tied = !last(order).tied;
  } else if (index < 0) {
    order.push({ button, tied: false });
  } else {
    order.splice(index);
  }
  orders.set(form, order);
  show(form, order);
});

function show(form, order) {
  const players = [...form.querySelectorAll("[data-name]")];
  const groups = [];
  for (const { button, tied } of order) {
    if (tied) last(groups).push(button);
    else groups.push([button]);
  }
  const left = players.filter((button) => !groups.flat().includes(button));
  if (left.length === 1) groups.push(left); // Whoever is left came last.

  for (const button of players) {
    const index = groups.findIndex((group) => group.includes(button));
    const place = ORDINALS[index < 0 ? 0 : groups.slice(0, index).flat().length + 1];
    button.lastElementChild.textContent = (groups[index]?.length > 1 ? "=" : "") + place;
    button.setAttribute("aria-pressed", !left.includes(button));
  }

  const tie = form.querySelector("[data-ties]");
  tie.disabled = order.length < 3; // Sudden Death settles a tie for first.
  tie.setAttribute("aria-pressed", Boolean(last(order)?.tied));
  tie.textContent = tie.disabled ? "Tie" : "Tie the last two tapped";

  const confirm = form.querySelector("[name=answer]");
  confirm.disabled = left.length > 1;
  confirm.value = JSON.stringify(groups.map((group) => group.map((button) => button.dataset.name)));
  form.querySelector("p").textContent = advice(order.length, left.length);
}

function advice(tapped, left) {
  if (!tapped) return "Tap the winner.";
  return left > 1 ? `Who came ${ORDINALS[tapped + 1]}?` : "A slip? Tap the first wrong name.";
}
