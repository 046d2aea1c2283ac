// The features that a stylesheet or a selector uses, as { feature, line, prefixes }.

import { parse, walk } from "css-tree";

import { data, lacking, lookUp } from "./support.js";

const UNITS = [
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^sv/, "viewport_percentage_units_small"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^cq/, "container_query_length_units"],
];
// Flex layout got `start` and `end` in Chromium 93, long after grids. For these two, the data does not say so.
const ALIGNMENT = /^align-(items|self)$/;
const FUNCTIONS = new Map(functionsUnder("css.types"));

export function inStylesheet(source) {
  const found = [];
  const tree = parse(source, { positions: true, parseCustomProperty: true, onParseError: fail });
  walk(tree, function (node) {
    const note = (feature, more) => found.push({ feature, line: node.loc.start.line, ...more });
    if (node.type === "Declaration" && this.rule) inDeclaration(node, this.block.children.toArray(), note);
    if (node.type === "Atrule") note(`css.at-rules.${node.name}`);
    if (node.type === "Feature") note(`css.at-rules.media.${node.name.replace(/^(min|max)-/, "")}`);
    if (node.type === "FeatureRange") note("css.at-rules.media.range_syntax");
    if (node.type === "Rule" && this.rule) note("css.selectors.nesting");
    ofSelector(node).forEach((feature) => note(feature));
  });
  return found;
}

export function inSelector(source) {
  const found = [];
  walk(parse(source, { context: "selectorList" }), (node) => found.push(...ofSelector(node)));
  return found;
}

function ofSelector({ type, name, children, selector }) {
  if (type === "Nth" && selector) return ["css.selectors.nth-child.of_syntax"];
  if (!/^Pseudo(Class|Element)Selector$/.test(type) || name.startsWith("-")) return [];
  if (name !== "not") return [`css.selectors.${name}`];
  // Level 3 allows one simple selector inside :not().
  const inside = children.first.children;
  return inside.size > 1 || inside.first.children.size > 1 ? ["css.selectors.not.selector_list"] : [];
}

function inDeclaration(declaration, block, note) {
  const { property } = declaration;
  const prefixes = ["-webkit-"].filter((prefix) => block.some((other) => other.property === prefix + property));
  if (!property.startsWith("-")) note(`css.properties.${property}`, { prefixes });

  // A browser skips a value that it cannot read, and keeps an earlier one. With var(), it does not.
  const earlier = block.slice(0, block.indexOf(declaration)).filter((other) => other.property === property);
  const features = ofValue(declaration);
  const isSkipped = !property.startsWith("--") && !features.includes(FUNCTIONS.get("var"));
  if (isSkipped && earlier.some((other) => ofValue(other).every((feature) => !lacking(feature).length))) return;
  for (const feature of features) note(feature, { prefixes });

  const keyword = declaration.value.children?.first?.name;
  const isGrid = block.some((other) => other.property === "display" && /grid/.test(other.value.children.first.name));
  if (ALIGNMENT.test(property) && /^(start|end)$/.test(keyword) && !isGrid) {
    note(`${property}: ${keyword} (write flex-${keyword})`, { lackedBy: ["chrome"] });
  }
}

function ofValue({ property, value }) {
  const found = [];
  walk(value, ({ type, name, unit }) => {
    if (type === "Identifier") found.push(`css.properties.${property}.${name}`);
    if (type === "Function") found.push(FUNCTIONS.get(name) ?? `css.properties.${property}.${name}`);
    if (type === "Dimension") found.push(`css.types.length.${UNITS.find(([like]) => like.test(unit))?.[1] ?? unit}`);
  });
  return found;
}

// Each function's name with its feature. Of two with one name, the later counts, so the nearest come last.
function functionsUnder(path) {
  const names = Object.keys(lookUp(path)).filter((name) => name !== "__compat");
  return [...names.flatMap((name) => functionsUnder(`${path}.${name}`)), ...names.map((name) => [name, `${path}.${name}`])];
}

export const isProperty = (name) => Object.hasOwn(data.css.properties, name);

function fail(error) {
  throw error;
}
