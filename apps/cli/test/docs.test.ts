import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { findPostgres, Sandbox, startPostgres } from '@penstock/testkit';
import { expect, onTestFinished, test } from 'vitest';

const ROOT = path.resolve(import.meta.dirname, '../../..');
const PAGES = [
  'README.md',
  ...readdirSync(path.join(ROOT, 'docs'), { recursive: true }).map((name) => `docs/${name}`),
].filter((page) => page.endsWith('.md'));
const textOf = (page) => readFileSync(path.resolve(ROOT, page), 'utf8');

const MODELS = PAGES.flatMap((page) =>
  [...textOf(page).matchAll(/```json\n([\s\S]*?)```/g)]
    .map(([, text]) => ({ page, text }))
    .filter(({ text }) => text.includes('"penstock"')),
);

test.for(MODELS)('model %# of the docs, in $page, runs', async ({ page, text }, { skip }) => {
  const box = new Sandbox();
  onTestFinished(() => box.close());
  // A page may show the file that its model reads, with a row that the sample refuses.
  const [, rows] = textOf(page).match(/```csv\n([^`]*)```/) ?? [];
  if (rows) box.write(JSON.parse(text).nodes[0].path, rows);
  const databases = JSON.parse(text).nodes.filter(({ type }) => type.startsWith('postgres-'));
  if (databases.length > 0) {
    skip(!findPostgres().path);
    const database = await startPostgres();
    onTestFinished(() => database.stop());
    for (const { connection } of databases) box.env[`PENSTOCK_CONN_${connection.toUpperCase()}`] = database.url;
  }
  const { code, stdout, stderr } = await box.run([
    'run',
    box.write('model.json', text),
    '--print',
    JSON.parse(text).nodes.at(-1).id,
  ]);
  expect([code, stdout.startsWith('{')], stderr).toEqual([rows ? 3 : 0, true]);
});

test.for(PAGES)('the links in %s lead somewhere', (page) => {
  const anchorsOf = (file) =>
    [...textOf(file).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = [...textOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, target, anchor]) => {
    const file = target ? path.resolve(ROOT, path.dirname(page), target) : path.resolve(ROOT, page);
    return !existsSync(file) || (anchor !== undefined && !anchorsOf(file).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
