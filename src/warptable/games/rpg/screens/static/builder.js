// On a phone, each of the builder's steps begins at its top.

const form = document.querySelector(".builder");
let shown = form.elements.step.value;

new MutationObserver(() => {
  if (form.elements.step.value === shown) return;
  shown = form.elements.step.value;
  if (form.querySelector(".steps").offsetParent) form.scrollIntoView();
}).observe(form, { subtree: true, attributeFilter: ["value"] });
