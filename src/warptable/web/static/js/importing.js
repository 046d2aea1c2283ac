// Sends the home page's import, which may take minutes, and shows how far it has got.

const ASK_EVERY_MS = 300;
const NO_ANSWER = "Warptable did not answer. Check that it is running, and try again.";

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
  request.open("POST", `/import${query}`);
  request.responseType = "json";
  request.upload.onprogress = ({ loaded, total }) => show("Sending the file", loaded / total);
  request.upload.onload = () => follow(request, query);
  request.onloadend = () => finish(request.response);
  problem.textContent = "";
  setBusy(true);
  show("Sending the file", 0);
  request.send(new FormData(form));
}

async function follow(request, query) {
  while (request.readyState !== XMLHttpRequest.DONE) {
    try {
      const response = await fetch(`/import/progress${query}`, { headers: { Accept: "application/json" } });
      const { doing, share } = await response.json();
      if (response.ok) show(doing, share);
    } catch {
      // If the server has gone, the import's own request says so.
    }
    await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
  }
}

function finish(reply) {
  setBusy(false);
  if (reply?.go) location.assign(reply.go);
  else problem.textContent = reply?.detail ?? NO_ANSWER;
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
