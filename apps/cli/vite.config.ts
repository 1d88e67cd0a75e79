import { defineConfig } from 'vite';
import manifest from '../../package.json' with { type: 'json' };
import { workerFiles } from '../../scripts/worker-files.mjs';

// Left to itself the build makes a hundred small files of what every run needs, and each takes its time to find and open.
const CORE = /packages.(model|workspace|engine).src/;
const LOADED_LATER = /src.(recording|api|time.calendar|incremental.time-scale)/;

export default defineConfig({
  // Everything is bundled but the native modules, which are the root's only dependencies.
  ssr: { noExternal: true, external: Object.keys(manifest.dependencies) },
  plugins: [
    workerFiles(),
    {
      name: 'mark-as-commonjs',
      generateBundle() {
        this.emitFile({ type: 'asset', fileName: 'package.json', source: '{ "type": "commonjs" }\n' });
      },
    },
  ],
  build: {
    ssrEmitAssets: true,
    // CommonJS and minified, because Node loads that quickest, and loading is most of a short run.
    minify: true,
    ssr: true,
    target: 'node20.19',
    rolldownOptions: {
      input: { penstock: 'src/launch.ts', runner: 'src/launch-runner.ts' },
      // The packages' index files rule this pass out, and it would only warn.
      experimental: { chunkOptimization: { avoidRedundantChunkLoads: false } },
      // Chunks lie beside the command, so that any of them finds the editor and the examples from its own path.
      output: {
        format: 'cjs',
        codeSplitting: { groups: [{ name: 'core', test: (id) => CORE.test(id) && !LOADED_LATER.test(id) }] },
        dynamicImportInCjs: false,
        entryFileNames: '[name].js',
        chunkFileNames: '[name]-[hash].js',
      },
    },
  },
});
