// A Vite plugin: `import file from './name.ts?worker-file'` gives the path of a script for `new Worker(file)`.
import { createHash } from 'node:crypto';
import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'vite';
import manifest from '../package.json' with { type: 'json' };
import { PLUGIN_NAME as NOTICES } from './notices.mjs';

const SUFFIX = '?worker-file';
const CACHE = path.resolve(import.meta.dirname, '../node_modules/.cache/penstock');

/** A thread or process should load its own code alone, and before version 22 Node cannot run TypeScript. */
async function bundleAlone(source, plugins = []) {
  const { output } = await build({
    configFile: false,
    logLevel: 'warn',
    plugins,
    ssr: { noExternal: true, external: Object.keys(manifest.dependencies) },
    build: {
      ssr: source,
      write: false,
      minify: true,
      target: 'node20.19',
      rolldownOptions: { output: { format: 'cjs' } },
    },
  });
  return output[0].code;
}

function cached(code) {
  const file = path.join(CACHE, `${createHash('sha256').update(code).digest('hex').slice(0, 16)}.cjs`);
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
      const code = await bundleAlone(
        source,
        this.environment.config.plugins.filter(({ name }) => name === NOTICES),
      );
      if (this.environment.mode !== 'build') return `export default ${JSON.stringify(cached(code))};`;
      const fileName = `${path.parse(source).name}.js`;
      this.emitFile({ type: 'asset', fileName, source: code });
      return `import path from 'node:path'; export default path.join(import.meta.dirname, ${JSON.stringify(fileName)});`;
    },
  };
}
