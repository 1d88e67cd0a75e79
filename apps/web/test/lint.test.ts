import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

const repository = path.join(import.meta.dirname, '../../..');

/** A project with our rules and only these files. */
function projectOf(files: Record<string, string>) {
  const root = mkdtempSync(path.join(tmpdir(), 'penstock-lint-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const kept of ['biome.json', '.gitignore', 'scripts/lint', 'apps/web/layers.json'])
    cpSync(path.join(repository, kept), path.join(root, kept), { recursive: true });
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    writeFileSync(path.join(root, file), text);
  }
  return (...command: string[]) => spawnSync(process.execPath, command, { cwd: root, encoding: 'utf8' });
}

/** Each error as "rule file:line". */
function lint(files: Record<string, string>): string[] {
  const biome = path.join(repository, 'node_modules/@biomejs/biome/bin/biome');
  const { stdout } = projectOf(files)(biome, 'lint', '--reporter=github', '--max-diagnostics=none');
  const errors = stdout.matchAll(/^::error title=(?:\S+\/)?(\w+),file=[^,]*penstock-lint-\w+\/([^,]+),line=(\d+)/gm);
  return [...errors].map(([, rule, file, line]) => `${rule} ${file}:${line}`).sort();
}

test('files that import each other are refused', () => {
  expect(
    lint({
      'packages/http/src/a.ts': "import { b } from './b.ts';\nexport const a = () => b;",
      'packages/http/src/b.ts': "import { a } from './a.ts';\nexport const b = () => a;",
    }),
  ).toEqual(['noImportCycles packages/http/src/a.ts:1', 'noImportCycles packages/http/src/b.ts:1']);
});

test("a node type's name is refused outside the connectors and tests, and the same words in other uses are not", () => {
  const refused = [
    "export const a = 'http-collector';",
    "export const b = { 'duckdb-exporter': 1 };",
    "export const c = (node) => node.type === 'sql';",
    "export const d = (node) => node?.type !== 'shape';",
    "export const e = ({ type }) => 'table' === type;",
    "export const f = { id: 'rows', type: 'table' };",
    "export const g = (node) => ['sql', 'other'].includes(node.type);",
    "export function h(node) { switch (node.type) { case 'table': return 1; } }",
    "export type I = { type: 'mysql-collector' };",
    'export const j = <Card kind="sqlite-exporter" />;',
  ];
  const allowed = [
    "export const a = (element) => element.name === 'table';",
    "export const b = (spec) => spec.widget === 'sql';",
    "export const c = { icon: 'table', type: 'text', folder: join('run', 'table') };",
    "export function d(field) { switch (field.widget) { case 'sql': return 1; } }",
    "export const e = 'Add an http-collector first.';",
  ];
  const found = lint({
    'apps/web/src/ui/refused.tsx': refused.join('\n'),
    'packages/engine/src/refused.ts': refused[2],
    'packages/engine/src/allowed.ts': allowed.join('\n'),
    'packages/engine/test/own.test.ts': refused[0],
    'packages/connectors/src/own.ts': refused[0],
  });
  const lines = refused.map((_, index) => `plugin apps/web/src/ui/refused.tsx:${index + 1}`);
  expect(found).toEqual([...lines, 'plugin packages/engine/src/refused.ts:1'].sort());
});

test("the editor's folders import only those below them, also for a type or lazily", () => {
  const { status, stderr } = projectOf({
    'apps/web/src/main.tsx': "import './shell/App.tsx';",
    'apps/web/src/shell/App.tsx': "import { a } from '../ui/a.ts';",
    'apps/web/src/ui/a.ts': "import type { App } from '../shell/App.tsx';",
    'apps/web/src/form/controls/b.ts': "export const b = () => import('../../canvas/c.ts');",
    'apps/web/src/stray/d.ts': '',
  })('scripts/lint/layers.mjs');
  expect(status).toBe(1);
  expect(stderr.trim().split('\n').sort()).toEqual([
    expect.stringContaining('form/controls/b.ts imports canvas/c.ts'),
    expect.stringContaining('give the folder stray its place'),
    expect.stringContaining('ui/a.ts imports shell/App.tsx'),
  ]);
});
