// Brings into view what has just begun, and on a TV, whatever is too long to show at once.

const PAGE_MS = 14000;
const WHEN_IT_BEGINS = {
  ".has-drafting": () => document.querySelector("#tab-desk-scene")?.click(),
  ".has-handout .phone": () => {
    document.querySelector("[name=tab][value=play]").click();
    document.querySelector(".wings").scrollTop = 0;
  },
};

const begun = new Set();
let lastRead;

document.addEventListener("shown", () => {
  for (const [selector, bringIntoView] of Object.entries(WHEN_IT_BEGINS)) {
    const isOn = document.querySelector(selector);
    if (isOn && !begun.has(selector)) bringIntoView();
    if (isOn) begun.add(selector);
    else begun.delete(selector);
  }
  // With no GM, new words and new questions are at the top of a phone's page.
  const toRead = [".scene h2", ".result", ".roll h3", ".turn-taking"].map((part) => document.querySelector(`.has-no-gm ${part}`)?.textContent).join();
  if (toRead !== lastRead && document.querySelector(".has-no-gm [data-tab=play]")) document.querySelector(".wings").scrollTop = 0;
  lastRead = toRead;
});

setInterval(() => {
  for (const text of document.querySelectorAll(".campaign.tv .markdown, .campaign.tv .telling")) {
    const isAtTheEnd = text.scrollTop + text.clientHeight >= text.scrollHeight - 2;
    text.scrollTop = isAtTheEnd ? 0 : text.scrollTop + 0.8 * text.clientHeight;
  }
}, PAGE_MS);
