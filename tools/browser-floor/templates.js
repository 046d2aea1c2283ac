// The elements and attributes that a Jinja template uses, as { feature, line }.

import { lookUp } from "./support.js";

const JINJA = /\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}/gs;
const TAG = /<([a-zA-Z][\w-]*)((?:"[^"]*"|'[^']*'|[^>])*)>/g;
const ATTRIBUTE = /([\w-]+)(?:="([^"]*)"|='[^']*')?/g;

export function inTemplate(source) {
  const html = source.replace(JINJA, (code) => code.replace(/[^\n]/g, " "));
  return [...html.matchAll(TAG)].flatMap(({ 1: tag, 2: attributes, index }) => {
    const language = lookUp(`html.elements.${tag}`) ? "html" : "svg";
    const element = `${language}.elements.${tag}`;
    const features = [...attributes.matchAll(ATTRIBUTE)].flatMap(([, name, value]) => [
      `${element}.${name}`,
      `${element}.${name}.${value}`,
      `${element}.${name}_${value}`,
      `${language}.global_attributes.${name}`,
    ]);
    const line = html.slice(0, index).split("\n").length;
    return [element, ...features].map((feature) => ({ feature, line }));
  });
}
