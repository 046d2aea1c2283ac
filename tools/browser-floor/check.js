// Fails if a stylesheet, script or template under the given folders is too new for the floor.

import { readFileSync, readdirSync } from "node:fs";
import { extname, join } from "node:path";

import { ALLOWED } from "./allowed.js";
import { READERS, problemsIn } from "./problems.js";

function filesUnder(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory() ? filesUnder(path) : extname(path) in READERS ? [path] : [];
  });
}

const files = process.argv.slice(2).flatMap(filesUnder);
const problems = files.flatMap((file) => problemsIn(file, readFileSync(file, "utf8")));
const unused = Object.keys(ALLOWED).filter((allowed) => !problems.some(({ feature }) => feature === allowed));
const complaints = new Set([
  ...problems.filter(({ feature }) => !(feature in ALLOWED)).map(({ words }) => words),
  ...unused.map((feature) => `${feature} is in allowed.js, but nothing needs it to be.`),
]);
console.log([...complaints].join("\n") || `${files.length} files keep to the browser floor.`);
process.exitCode = complaints.size ? 1 : 0;
