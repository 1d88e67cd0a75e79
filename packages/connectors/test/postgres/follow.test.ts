import { closeSync, openSync, writeSync } from 'node:fs';
import path from 'node:path';
import { scratchFolder } from '@penstock/testkit';
import { expect, onTestFinished, test } from 'vitest';
import { follow } from '../../src/postgres/copy.ts';

test('a file whose parts are written out of order is sent in order, without its gaps', async () => {
  const scratch = scratchFolder();
  onTestFinished(scratch.remove);
  const file = path.join(scratch.dir, 'rows.csv');
  const descriptor = openSync(file, 'w');
  writeSync(descriptor, 'one,', 0);
  writeSync(descriptor, 'three', 8);
  const writer = new EventTarget();
  const chunks = [];
  for await (const chunk of follow(file, new Promise((done) => writer.addEventListener('done', done)))) {
    chunks.push(String(chunk));
    writeSync(descriptor, 'two,', 4);
    writer.dispatchEvent(new Event('done'));
  }
  closeSync(descriptor);
  expect(chunks).toEqual(['one,', 'two,three']);
});
