// A page with a `data-dropped` file field takes a file that is dropped anywhere on it. Of several,
// one that lists the file's ending takes it, and otherwise one that lists none.
// That field, and any with `data-sends`, sends its form as soon as it has a file.

import { toast } from "./toast.js";

const field = (name = "") =>
  document.querySelector(`[data-dropped~="${CSS.escape(name.toLowerCase().split(".").pop())}"]`) ?? document.querySelector("[data-dropped='']");

export function takeDroppedFiles() {
  document.addEventListener("dragover", (event) => field() && event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (!field() || !event.dataTransfer.files.length) return;
    event.preventDefault();
    const taker = field(event.dataTransfer.files[0].name);
    if (event.dataTransfer.files.length > 1 && !taker.multiple) return toast("Drop one file at a time.");
    taker.files = event.dataTransfer.files;
    send(taker);
  });
  document.addEventListener("change", ({ target }) => {
    if (target.matches("[data-dropped], [data-sends]") && target.files.length) send(target);
  });
}

// It is emptied, so that the same file can be chosen again, and is not sent with the next one.
function send(input) {
  input.form.querySelector("button").click();
  input.value = "";
}
