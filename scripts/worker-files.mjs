// A Vite plugin: `import file from './name.ts?worker-file'` gives the path of a script for `new Worker(file)`.
import { createHash } from 'node:crypto';
import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'vite';
import manifest from '../package.json' with { type: 'json' };

const SUFFIX = '?worker-file';
const CACHE = path.resolve(import.meta.dirname, '../node_modules/.cache/penstock');

/** Vitest runs the sources, but a thread is plain Node, which cannot run TypeScript before version 22. */
async function bundleAlone(source) {
  const { output } = await build({
    configFile: false,
    logLevel: 'warn',
    ssr: { noExternal: true, external: Object.keys(manifest.dependencies) },
    build: { ssr: source, write: false },
  });
  const [{ code }] = output;
  const file = path.join(CACHE, `${createHash('sha256').update(code).digest('hex').slice(0, 16)}.mjs`);
  mkdirSync(CACHE, { recursive: true });
  // Another test run may be reading it.
  writeFileSync(`${file}.${process.pid}`, code);
  renameSync(`${file}.${process.pid}`, file);
  return file;
}

export function workerFiles() {
  return {
    name: 'worker-files',
    enforce: 'pre',
    async load(id) {
      if (!id.endsWith(SUFFIX)) return undefined;
      const source = id.slice(0, -SUFFIX.length);
      if (this.environment.mode !== 'build') return `export default ${JSON.stringify(await bundleAlone(source))};`;
      const fileName = `${path.parse(source).name}.js`;
      this.emitFile({ type: 'chunk', id: source, fileName });
      return `import path from 'node:path'; export default path.join(import.meta.dirname, ${JSON.stringify(fileName)});`;
    },
  };
}
