// Builds the command and the editor into dist/.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'vite';
import { collectNotices } from './notices.mjs';

const root = path.resolve(import.meta.dirname, '..');
const out = path.join(root, 'dist');
const notices = collectNotices();

async function buildApp(name, outDir) {
  await build({
    root: path.join(root, 'apps', name),
    logLevel: 'warn',
    plugins: [notices.plugin],
    build: { outDir, emptyOutDir: true },
  });
}

await buildApp('cli', out);
await buildApp('web', path.join(out, 'web'));
writeFileSync(path.join(out, 'THIRD-PARTY-NOTICES.txt'), notices.text());
