import assert from "node:assert/strict";
import { test } from "node:test";

import { ALLOWED } from "./allowed.js";
import { problemsIn } from "./problems.js";

const TOO_NEW = [
  [".css", "@media (width < 56rem) { a { top: 0 } }", "range_syntax"],
  [".css", "a { height: 100dvh }", "units_dynamic"],
  [".css", "a { height: 100dvh; height: 100vh }", "units_dynamic"],
  [".css", "a { height: 100vh; height: calc(100dvh - var(--bar)) }", "units_dynamic"],
  [".css", "a:has(b) { top: 0 }", "selectors.has"],
  [".css", ":is(a, b) { top: 0 }", "selectors.is"],
  [".css", ":where(a) { top: 0 }", "selectors.where"],
  [".css", "a:not(.b, .c) { top: 0 }", "selector_list"],
  [".css", "a { & b { top: 0 } }", "nesting"],
  [".css", "a { color: color-mix(in srgb, red, blue) }", "color-mix"],
  [".css", "a { --tint: oklch(50% 0.1 20) }", "oklch"],
  [".css", "a { translate: 0 1px }", "properties.translate"],
  [".css", "a { mask-image: none }", "mask-image"],
  [".css", "a { text-wrap: balance }", "text-wrap"],
  [".css", "a { overflow: clip }", "overflow.clip"],
  [".css", "a { display: flex; justify-content: end }", "justify-content.end"],
  [".css", "a { display: flex; align-items: end }", "flex-end"],
  [".css", "@container (min-width: 1px) { a { top: 0 } }", "container"],
  [".js", "[].findLast(Boolean)", "findLast"],
  [".js", "const list = []; list.at(-1)", ".at"],
  [".js", "document.forms[0].requestSubmit()", "requestSubmit"],
  [".js", "document.body.inert = true", "inert"],
  [".js", "Object.hasOwn({}, 'a')", "hasOwn"],
  [".js", "AbortSignal.timeout(1)", "timeout"],
  [".js", "structuredClone({})", "structuredClone"],
  [".js", "addEventListener('click', print, { signal })", "signal"],
  [".js", "document.querySelector('a:has(b)')", "selectors.has"],
  [".js", "document.body.animate({ translate: ['0', '1px'] })", "properties.translate"],
  [".js", "/(?<=a)b/", "lookbehind"],
  [".js", "await fetch('')", "syntax"],
  [".html", '<script blocking="render" src="{{ "a" }}"></script>', "blocking"],
  [".html", "<div {% if a > b %}popover{% endif %}></div>", "popover"],
  [".html", "<search></search>", "search"],
];
const OLD_ENOUGH = [
  [".css", "@media (max-width: 56rem) { a:not(.b):focus-visible { inset: 0; width: min(1px, 2vw) } }"],
  [".css", "a { height: 100vh; height: 100dvh }"],
  [".css", "a { -webkit-mask-image: none; mask-image: none }"],
  [".css", "a { display: grid; align-items: end }"],
  [".js", "const cue = { at: 1 }; cue.at ??= [].flat().find(Boolean)?.at"],
  [".html", '<dialog><input type="number" {{ "popover" | length }}></dialog>'],
];

for (const [kind, source, expected] of TOO_NEW) {
  test(`${source} is refused`, () => {
    const refused = problemsIn(`example${kind}`, source).filter(({ feature }) => !(feature in ALLOWED));
    assert.ok(refused.some(({ feature }) => feature.includes(expected)), JSON.stringify(refused));
  });
}

for (const [kind, source] of OLD_ENOUGH) {
  test(`${source} is accepted`, () => assert.deepEqual(problemsIn(`example${kind}`, source), []));
}
