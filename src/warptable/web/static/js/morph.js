// Updates a region in place. Nodes that stay keep their focus, scroll and half-typed text.
// A `data-kept` element belongs to a script, and is left alone for as long as it stays.

export function morph(region, html) {
  const fresh = region.cloneNode(false); // Parsing inside a twin keeps SVG as SVG.
  fresh.innerHTML = html;
  morphChildren(region, fresh);
}

function keyOf(node) {
  return `${node.nodeName}/${node.getAttribute?.("id") || node.dataset?.key || ""}`;
}

function morphChildren(parent, fresh) {
  const spare = new Map();
  for (const node of parent.childNodes) {
    if (!spare.has(keyOf(node))) spare.set(keyOf(node), []);
    spare.get(keyOf(node)).push(node);
  }
  const wanted = [...fresh.childNodes].map((node) => {
    const old = spare.get(keyOf(node))?.shift();
    return old ? morphNode(old, node) : node;
  });
  for (const node of [...spare.values()].flat()) node.remove();

  // Moving a node drops its focus, so the one that has it stays put and the rest move around it.
  let next = null;
  for (const node of wanted.reverse()) {
    const inPlace = node.parentNode === parent && node.nextSibling === next;
    const focused = node.parentNode === parent && node.contains(document.activeElement);
    if (!inPlace && !focused) parent.insertBefore(node, next);
    next = node;
  }
}

function morphNode(node, fresh) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.data !== fresh.data) node.data = fresh.data;
  } else if (!node.matches(".problem:not([data-key]), [data-kept]")) {
    if (node.matches("details")) fresh.open = node.open;
    for (const { name } of [...node.attributes]) {
      if (!fresh.hasAttribute(name)) node.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (node.getAttribute(name) !== value) node.setAttribute(name, value);
    }
    if (node.matches("select")) morphOptions(node, fresh);
    else if (!node.matches("[data-fetches]")) morphChildren(node, fresh);
  }
  return node;
}

// Touching an open menu's options closes it, and moving the chosen one chooses the first.
function morphOptions(menu, fresh) {
  const labels = ({ options }) => JSON.stringify([...options].map((each) => [each.value, each.text, each.defaultSelected, each.disabled]));
  if (labels(menu) === labels(fresh)) return;
  const usual = [...menu.options].find((each) => each.defaultSelected) ?? menu.options[0];
  const chosen = menu.value, isTheirs = chosen !== usual?.value || !fresh.querySelector("[selected]");
  morphChildren(menu, fresh);
  if (isTheirs && [...menu.options].some(({ value }) => value === chosen)) menu.value = chosen;
}
