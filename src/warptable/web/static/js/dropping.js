// A page with a `data-dropped` file field takes a file that is dropped anywhere on it.

import { toast } from "./toast.js";

const field = () => document.querySelector("[data-dropped]");

export function takeDroppedFiles() {
  document.addEventListener("dragover", (event) => field() && event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (!field() || !event.dataTransfer.files.length) return;
    event.preventDefault();
    if (event.dataTransfer.files.length > 1) return toast("Drop one file at a time, in the order they were played.");
    field().files = event.dataTransfer.files;
    field().form.querySelector("button").click();
  });
  document.addEventListener("change", ({ target }) => {
    if (target === field() && target.files.length) target.form.querySelector("button").click();
  });
}
