import { defineConfig } from 'vitest/config';
import { workerFiles } from './scripts/worker-files.mjs';

export default defineConfig({
  plugins: [workerFiles()],
  test: {
    include: ['{apps,packages}/*/{src,test}/**/*.test.{ts,tsx}'],
    // Tests start real servers and processes; a slow machine must not fail them.
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
