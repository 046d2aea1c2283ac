// A page with a `data-dropped` file field takes a file that is dropped anywhere on it.

const field = () => document.querySelector("[data-dropped]");

export function takeDroppedFiles() {
  document.addEventListener("dragover", (event) => field() && event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (!field() || !event.dataTransfer.files.length) return;
    event.preventDefault();
    field().files = event.dataTransfer.files;
    field().form.querySelector("button").click();
  });
  document.addEventListener("change", ({ target }) => {
    if (target === field() && target.files.length) target.form.querySelector("button").click();
  });
}
