// Asks for the passphrase on top of the page, so that what was typed or chosen there stays.

let asking;

// Shows the server's dialog, and resolves to whether `send(form)` was accepted before it closed.
export function askForPassphrase(html, send) {
  asking ??= new Promise((resolve) => {
    document.body.insertAdjacentHTML("beforeend", html);
    const dialog = document.body.lastElementChild;
    dialog.addEventListener("submit", async (event) => {
      event.preventDefault();
      event.stopPropagation();
      if (await send(event.target)) dialog.close("accepted");
    });
    dialog.querySelector("[type=button]").addEventListener("click", () => dialog.close());
    dialog.addEventListener("close", () => {
      dialog.remove();
      asking = null;
      resolve(dialog.returnValue === "accepted");
    });
    dialog.showModal();
  });
  return asking;
}
