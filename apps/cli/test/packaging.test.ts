import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { Sandbox } from '@penstock/testkit';
import { expect, onTestFinished, test } from 'vitest';

const root = path.resolve(import.meta.dirname, '../../..');

test('the build ships the licences of the libraries and fonts in the command and the editor', () => {
  const sections = readFileSync(path.join(root, 'dist/THIRD-PARTY-NOTICES.txt'), 'utf8').split(/^={80}\n/m);
  const noticeOf = (name) => sections.find((section) => section.startsWith(`${name} `));
  for (const name of ['undici', 'express', 'jsonata', 'react', '@xyflow/react'])
    expect(noticeOf(name), name).toMatch(/Permission is hereby granted/);
  expect(noticeOf('@fontsource-variable/inter')).toMatch(/SIL OPEN FONT LICENSE/);
});

test('npm start builds again after any change, and only then', () => {
  const box = new Sandbox();
  onTestFinished(() => box.close());
  const remove = (name) => rmSync(path.join(box.dir, name), { recursive: true });
  box.write('package.json', { scripts: { build: 'node build.cjs' } });
  box.write(
    'build.cjs',
    `const fs = require('node:fs');
     fs.writeFileSync('ran', '');
     fs.mkdirSync('dist', { recursive: true });
     fs.writeFileSync('dist/main.js', '');
     process.exitCode = Number(fs.existsSync('fail'));`,
  );
  box.write('apps/a.ts', 'a');
  box.write('apps/b.ts', 'b');
  const start = () => {
    const { status } = spawnSync(process.execPath, [path.join(root, 'scripts/build-if-changed.mjs')], { cwd: box.dir });
    if (!existsSync(path.join(box.dir, 'ran'))) return 'skipped';
    remove('ran');
    return status === 0 ? 'built' : 'failed';
  };

  expect([start(), start()]).toEqual(['built', 'skipped']);
  for (const change of [() => box.write('apps/a.ts', 'A'), () => remove('apps/b.ts'), () => remove('node_modules')]) {
    change();
    expect([start(), start()], String(change)).toEqual(['built', 'skipped']);
  }
  remove('dist/main.js');
  box.write('fail', '');
  expect([start(), start()]).toEqual(['failed', 'failed']);
});
