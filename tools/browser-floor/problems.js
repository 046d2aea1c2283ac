// What in one file is too new for the floor.

import { extname } from "node:path";

import { inScript } from "./scripts.js";
import { inStylesheet } from "./styles.js";
import { FLOOR, lacking } from "./support.js";
import { inTemplate } from "./templates.js";

export const READERS = { ".css": inStylesheet, ".js": inScript, ".html": inTemplate, ".svg": inTemplate };

export function problemsIn(file, source) {
  let uses;
  try {
    uses = READERS[extname(file)](source);
  } catch (error) {
    if (error.name !== "SyntaxError") throw error;
    return [{ feature: "syntax", words: `${file}:${error.loc?.line ?? error.line}: the syntax is wrong or too new: ${error.message}` }];
  }
  return uses.flatMap(({ feature, line, prefixes, lackedBy = lacking(feature, prefixes) }) => {
    const browsers = lackedBy.map((browser) => `${browser} ${FLOOR[browser]}`).join(", ");
    return browsers ? [{ feature, words: `${file}:${line}: ${feature} is not in ${browsers}` }] : [];
  });
}
