// Choosing a route: the list and the lit spaces are two ways to one radio button.

const radios = () => [...document.querySelectorAll(".routes input")];

document.addEventListener("click", ({ target }) => {
  const space = target.closest(".reach")?.dataset.space;
  const routes = radios().filter(({ dataset }) => dataset.space === space);
  if (!routes.length) return;
  // Where two routes reach one space, each tap shows the next.
  const next = routes[(routes.findIndex((radio) => radio.checked) + 1) % routes.length];
  next.click();
  next.scrollIntoView({ block: "nearest", inline: "nearest" });
});

for (const type of ["change", "shown"]) document.addEventListener(type, preview);

function preview() {
  const { route, space } = radios().find((radio) => radio.checked)?.dataset ?? {};
  for (const drawn of document.querySelectorAll(".route, .reach")) {
    const isMeant = drawn.matches(".route") ? drawn.dataset.route === route : drawn.dataset.space === space;
    drawn.classList.toggle("chosen", isMeant);
  }
}
