// Gathers the licences of the packages that a build takes code, styles or fonts from.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

export const PLUGIN_NAME = 'collect-notices';
const PACKAGE_DIR = /^.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;
const NOTICE_FILE = /^(licen[cs]e|copying|notice)/i;

/** Where there is no licence file, the notice is often the last section of the README. */
function noticeIn(dir) {
  const names = readdirSync(dir, { withFileTypes: true }).flatMap((entry) => (entry.isFile() ? [entry.name] : []));
  const read = (name) => readFileSync(path.join(dir, name), 'utf8').trim();
  const files = names.filter((name) => NOTICE_FILE.test(name));
  if (files.length > 0) return files.map(read).join('\n\n');
  const readme = names.find((name) => /^readme/i.test(name));
  return readme && /^(?:#+ *)?licen[cs]e\b.*\n([\s\S]*copyright[\s\S]*)/im.exec(read(readme))?.[1].trim();
}

function sectionOf(dir) {
  const { name, version, license, author } = JSON.parse(readFileSync(path.join(dir, 'package.json'), 'utf8'));
  const notice = noticeIn(dir);
  if (!notice && !license) throw new Error(`${name} states no licence, so it cannot be bundled.`);
  const by = author ? ` Its author is ${author.name ?? author}.` : '';
  const text = notice ?? `The package has no licence file, and names its licence as ${license}.${by}`;
  return `${name} ${version}${license ? ` (${license})` : ''}\n\n${text}\n`;
}

/** Vite's own `build.license` sees only modules, and so misses the fonts and styles that CSS imports. */
export function collectNotices() {
  const dirs = new Set();
  const plugin = {
    name: PLUGIN_NAME,
    generateBundle(_, bundle) {
      for (const { moduleIds, originalFileNames } of Object.values(bundle))
        for (const file of moduleIds ?? originalFileNames) {
          const dir = PACKAGE_DIR.exec(file.replace('\0', ''))?.[0];
          if (dir) dirs.add(path.resolve(this.environment.config.root, dir));
        }
    },
  };
  const text = () =>
    [
      'Penstock includes code, styles and fonts from these packages, under their own licences.\n',
      ...[...new Set([...dirs].map(sectionOf))].sort(),
    ].join(`\n${'='.repeat(80)}\n`);
  return { plugin, text };
}
