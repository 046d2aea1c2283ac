// The features that a script uses, as { feature, line }.
//
// Scripts have no types, so `thing.method()` is judged by its name: it counts as too new when
// it is too new on everything that has a method of that name.

import { parse } from "acorn";
import { full } from "acorn-walk";

import { inSelector, isProperty } from "./styles.js";
import { data, lacking, lookUp } from "./support.js";

const NEWEST_SYNTAX = 2021; // The last edition that the whole floor can read, but for lookbehind.
const GLOBALS = { document: "Document", navigator: "Navigator", window: "Window", location: "Location", history: "History", crypto: "Crypto" };
const TAKES_A_SELECTOR = ["querySelector", "querySelectorAll", "matches", "closest"];
const BUILT_IN = Object.keys(data.javascript.builtins).map((name) => `javascript.builtins.${name}`);
const INTERFACES = Object.keys(data.api).map((name) => `api.${name}`);
const ELEMENTS = INTERFACES.filter((name) => /^api\.(HTML\w*)?Element$/.test(name));

export function inScript(source) {
  const tree = parse(source, { ecmaVersion: NEWEST_SYNTAX, sourceType: "module", locations: true });
  const declared = new Set(), found = [];
  full(tree, (node) => declaredBy(node).forEach((name) => declared.add(name)));
  full(tree, (node) => {
    for (const feature of usedBy(node, declared)) found.push({ feature, line: node.loc.start.line });
  });
  return found;
}

function declaredBy(node) {
  if (node.type === "ImportDeclaration") return node.specifiers.map(({ local }) => local.name);
  return [node.id, node.param, ...(node.params ?? [])].flatMap(namesIn);
}

function namesIn(pattern) {
  if (!pattern) return [];
  if (pattern.type === "Identifier") return [pattern.name];
  return (pattern.properties ?? pattern.elements ?? [pattern.value ?? pattern.left ?? pattern.argument]).flatMap(namesIn);
}

function usedBy(node, declared) {
  if (node.type === "Identifier" && !declared.has(node.name)) return ofGlobal(node.name);
  if (node.type === "MemberExpression" && !node.computed) return ofMember(node, declared);
  if (node.type === "CallExpression") return ofCall(node);
  if (/\(\?<[=!]/.test(node.regex?.pattern)) return ["javascript.regular_expressions.lookbehind_assertion"];
  // Keyframes for element.animate(), as in { opacity: [0, 1] }.
  if (node.type === "Property" && node.value.type === "ArrayExpression" && isProperty(node.key.name)) return [`css.properties.${node.key.name}`];
  return [];
}

function ofGlobal(name) {
  return [`javascript.builtins.${name}`, `api.${name}`, `api.Window.${name}`].filter(lookUp).slice(0, 1);
}

function ofMember({ object, property: { name } }, declared) {
  if (object.type !== "Identifier" || declared.has(object.name)) return tooNewOnAll(ELEMENTS, name);
  if (Object.hasOwn(GLOBALS, object.name)) return [`api.${GLOBALS[object.name]}.${name}`];
  return [`javascript.builtins.${object.name}.${name}`, `api.${object.name}.${name}_static`];
}

function ofCall({ callee, arguments: [first, , options] }) {
  const name = callee.property?.name ?? callee.name;
  if (name === "addEventListener") {
    const hasSignal = options?.properties?.some(({ key }) => key?.name === "signal");
    return hasSignal ? ["api.EventTarget.addEventListener.options_parameter.options_signal_parameter"] : [];
  }
  if (TAKES_A_SELECTOR.includes(name)) {
    const selector = first.value ?? first.quasis?.map(({ value }) => value.cooked).join("x");
    return selector ? inSelector(selector) : [];
  }
  const isStatic = /^[A-Z]/.test(callee.object?.name ?? ""); // Those are known exactly, as members.
  return callee.property && !isStatic ? tooNewOnAll([...BUILT_IN, ...INTERFACES], name) : [];
}

function tooNewOnAll(owners, name) {
  const features = owners.map((owner) => `${owner}.${name}`).filter(lookUp);
  return features.every((feature) => lacking(feature).length) ? features.slice(0, 1) : [];
}
