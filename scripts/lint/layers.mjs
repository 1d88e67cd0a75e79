// Refuses an import that goes up the editor's layers, and so any cycle between its folders.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

const root = process.argv[2] ?? path.join(import.meta.dirname, '../../apps/web');
const layers = Object.keys(JSON.parse(readFileSync(path.join(root, 'layers.json'), 'utf8')));
const source = path.join(root, 'src');
const RELATIVE_IMPORT = /\b(?:from|import)\s*\(?\s*'(\.[^']*)'/g;

/** The files beside the folders start the editor, and are above them all. */
const folderOf = (file) => (file.includes(path.sep) ? file.split(path.sep)[0] : undefined);
const heightOf = (file) => (folderOf(file) === undefined ? layers.length : layers.indexOf(folderOf(file)));

function faultsOf(file) {
  if (heightOf(file) < 0) return [`${file}: give the folder ${folderOf(file)} its place in layers.json.`];
  return [...readFileSync(path.join(source, file), 'utf8').matchAll(RELATIVE_IMPORT)]
    .map(([, target]) => path.join(path.dirname(file), target))
    .filter((target) => heightOf(target) > heightOf(file))
    .map((target) => `${file} imports ${target}. A folder imports only those before it in layers.json.`);
}

const faults = readdirSync(source, { recursive: true })
  .filter((file) => /\.tsx?$/.test(file))
  .flatMap(faultsOf);
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
