import { mkdirSync, readdirSync, watch } from 'node:fs';
import path from 'node:path';
import { Sandbox } from '@penstock/testkit';
import { expect, onTestFinished, test } from 'vitest';

test('a run that is killed as it begins a file leaves nothing beside it once it is resumed', async () => {
  const box = new Sandbox();
  onTestFinished(() => box.close());
  const model = box.write('model.json', {
    penstock: 1,
    nodes: [
      { id: 'many', type: 'sql', query: 'SELECT range AS id FROM range(50000)' },
      { id: 'save', type: 'file-exporter', path: 'out/big.xlsx' },
    ],
    pipes: [{ from: 'many', to: 'save' }],
  });
  const out = path.join(box.dir, 'out');
  mkdirSync(out);
  const running = box.start(['run', model]);
  const watcher = watch(out, () => running.child.kill('SIGKILL'));
  await running.finished;
  watcher.close();
  expect((await box.run(['run', model, '--resume'])).code).toBe(0);
  expect(readdirSync(out)).toEqual(['big.xlsx']);
});
