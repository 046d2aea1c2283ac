// Sends the home page's import, which may take minutes, and shows how far it has got.

import { givePassphrase } from "./forms.js";
import { ask, url, whatWentWrong } from "./server.js";

const ASK_EVERY_MS = 300;

const form = document.querySelector("#import");
const [button, problem, meter] = ["button", ".problem", ".importing"].map((each) => form.querySelector(each));

form.addEventListener("submit", (event) => {
  event.preventDefault();
  event.stopPropagation(); // Other forms are sent by forms.js, which gives up on a slow reply.
  if (meter.hidden) send();
});

function send() {
  const query = `?ticket=${Math.random().toString(36).slice(2)}`;
  const request = new XMLHttpRequest(); // Unlike fetch, it tells how much has been uploaded.
  request.open("POST", url(`/import${query}`));
  request.responseType = "json";
  request.upload.onprogress = ({ loaded, total }) => show("Sending the file", loaded / total);
  request.upload.onload = () => follow(request, query);
  request.onloadend = () => finish(request);
  problem.textContent = "";
  setBusy(true);
  show("Sending the file", 0);
  request.send(new FormData(form));
}

async function follow(request, query) {
  while (request.readyState !== XMLHttpRequest.DONE) {
    // If the server has gone, the import's own request says so.
    const { reply } = await ask(url(`/import/progress${query}`));
    if (reply) show(reply.doing, reply.share);
    await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
  }
}

async function finish({ status, response: reply }) {
  setBusy(false);
  if (reply?.go) location.assign(reply.go);
  else if (reply?.dialog && (await givePassphrase(reply.dialog))) send();
  else problem.textContent = whatWentWrong(status, reply);
}

function setBusy(isBusy) {
  meter.hidden = !isBusy;
  button.disabled = isBusy;
}

function show(doing, share) {
  const words = meter.querySelector("[role=status]");
  if (words.textContent !== doing) words.textContent = doing; // A screen reader says each change.
  meter.querySelector("progress").value = share || 0;
}
