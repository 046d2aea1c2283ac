// Steps through a game. It only asks the server to show an earlier step, and changes nothing.

export function scrubber(ask) {
  const slider = () => document.querySelector("#scrub");

  function goTo(step) {
    slider().value = step;
    ask(step >= Number(slider().max) ? null : Math.max(step, 0));
  }

  document.addEventListener("input", ({ target }) => {
    if (target === slider()) goTo(target.valueAsNumber);
  });
  document.addEventListener("click", ({ target }) => {
    if (target.closest("#back")) goTo(slider().valueAsNumber - 1);
    if (target.closest("#forward")) goTo(slider().valueAsNumber + 1);
    if (target.closest("#now")) goTo(Number(slider().max));
  });

  return function showStep({ step, steps, at }) {
    if (!slider()) return;
    slider().max = steps;
    // While looking back the slider leads, and a reply that lags must not pull it away.
    if (at === null) slider().value = step;
  };
}
