// What a device may or may not have. Over plain http on a LAN, most of this is missing.

export function buzz() {
  if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.([90, 60, 90]);
}

export function stayAwake() {
  const hold = () => document.hidden || navigator.wakeLock?.request().catch(() => {});
  document.addEventListener("visibilitychange", hold);
  hold();
}

export function copyOnClick() {
  document.addEventListener("click", async ({ target }) => {
    if (!target.matches("[data-copies]")) return;
    const field = target.previousElementSibling;
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      target.textContent = "Copied";
    } catch {
      target.textContent = document.execCommand("copy") ? "Copied" : "Copy it by hand";
    }
  });
}
