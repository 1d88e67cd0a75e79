// Runs `npm run build` in the current folder, unless the sources and dist/ are as the last build left them.
// It runs before the install, so it imports nothing but Node.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';

const SOURCES = [
  ...['apps', 'packages', 'scripts', 'examples'],
  ...['package.json', 'pnpm-lock.yaml', 'pnpm-workspace.yaml', 'tsconfig.json', 'tsconfig.base.json'],
];
// Inside node_modules, so that it goes when they do.
const RECORD = 'node_modules/.cache/penstock/built';

function* filesAt(name) {
  const status = statSync(name, { throwIfNoEntry: false });
  if (status?.isFile()) yield name;
  if (!status?.isDirectory()) return;
  for (const child of readdirSync(name).sort()) if (child !== 'node_modules') yield* filesAt(path.join(name, child));
}

/** Of names and contents. Times would miss a deleted file, and one put back from a copy. */
function hashOf(names) {
  const hash = createHash('sha256');
  for (const file of names.flatMap((name) => [...filesAt(name)])) {
    const content = readFileSync(file);
    hash.update(`${file}\0${content.length}\0`).update(content);
  }
  return hash.digest('hex');
}

/** What the command needs to run: the bundle, and the native modules for this machine. */
function builtState() {
  const { dependencies = {} } = JSON.parse(readFileSync('package.json', 'utf8'));
  const installed = Object.keys(dependencies).filter((name) => existsSync(`node_modules/${name}/package.json`));
  return [hashOf(['dist']), process.platform, process.arch, ...installed].join(' ');
}

// Taken first, so that an edit made during the build counts as a change.
const sources = hashOf(SOURCES);
const record = () => `${sources} ${builtState()}`;

if (!existsSync(RECORD) || readFileSync(RECORD, 'utf8') !== record()) {
  rmSync(RECORD, { force: true });
  const { status } = spawnSync('npm run build', { shell: true, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
  mkdirSync(path.dirname(RECORD), { recursive: true });
  writeFileSync(RECORD, record());
}
