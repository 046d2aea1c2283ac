// What the oldest browsers have, by MDN's browser-compat-data. A feature is named by its path there.

import { createRequire } from "node:module";

export const FLOOR = { chrome: 87, safari: 15.4, safari_ios: 15.4 };
export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

export function lookUp(feature) {
  return feature.split(".").reduce((node, key) => (node && Object.hasOwn(node, key) ? node[key] : undefined), data);
}

// The browsers of the floor that lack a feature. None lacks one that the data does not know.
export function lacking(feature, prefixes = []) {
  const support = lookUp(feature)?.__compat?.support;
  if (!support) return [];
  const has = (browser) => [support[browser]].flat().some((statement) => holds(statement, FLOOR[browser], prefixes));
  return Object.keys(FLOOR).filter((browser) => !has(browser));
}

function holds({ version_added: added, version_removed: removed, flags, prefix, alternative_name: alias }, version, prefixes) {
  if (flags || alias || (prefix && !prefixes.includes(prefix))) return false;
  return number(added) <= version && !(number(removed) <= version);
}

const number = (version) => parseFloat(String(version).replace("≤", ""));
