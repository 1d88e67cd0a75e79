import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [react()],
  // The server puts a fresh nonce in its place on each page load.
  html: { cspNonce: 'CSP_NONCE' },
  build: {
    // The Content-Security-Policy allows no data: URLs for fonts, so every asset stays a file.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1000,
    rolldownOptions: {
      // Libraries carry directives for React's compiler and servers, which mean nothing in a bundle.
      onwarn: (warning, warn) => warning.code === 'MODULE_LEVEL_DIRECTIVE' || warn(warning),
      output: {
        codeSplitting: {
          groups: [
            // It loads beside the editor's own code, and stays cached over an upgrade.
            { name: 'react', test: /node_modules\/(react|react-dom|scheduler)\// },
            // With its setting, since a shared chunk makes schemas before the entry's first line runs.
            { name: 'zod', test: /node_modules\/zod\/|withoutEval/ },
          ],
        },
      },
    },
  },
});
