// An editor's form shows only the fields that matter for what has been chosen so far.

document.addEventListener("input", ({ target }) => {
  if (target.name?.endsWith(".use.target")) target.closest(".use").dataset.aim = target.value;
  if (target.matches(".choice [name=kind]")) target.closest(".choice").dataset.kind = target.value;
  if (target.name === "copy") target.form.querySelector("button").click();
  if (target.matches("[data-names-an-ability]")) target.form.querySelector(".new-ability").classList.toggle("named", Boolean(target.value.trim()));
});
