import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { findPostgres, jsonAnswer, startPostgres } from '@penstock/testkit';
import { collector, numbered } from './support/results.ts';
import { idsAt, inDialog, runList, runTo, sending } from './support/runs.ts';
import { expect, test } from './support/test.ts';

const childrenOf = (pid: number | undefined): number[] =>
  readdirSync(`/proc/${pid}/task`).flatMap((task) =>
    readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').split(' ').filter(Boolean).map(Number),
  );

for (const isFrozen of [false, true]) {
  test(`a cancelled run names its rows in doubt${isFrozen ? ', though its process had to be killed' : ''}`, async ({
    editor,
    mock,
    page,
    server,
  }) => {
    test.skip(isFrozen && process.platform !== 'linux', 'It finds the process through /proc.');
    const receiver = await mock(({ number }) => (number === 2 ? undefined : { status: 204 }));
    const rows = ['tea', 'coffee', 'cocoa'].map((name, at) => ({ id: at + 11, name }));
    await editor.open(sending(receiver.url, {}, rows));
    await runTo(editor, /Running/);
    await expect.poll(() => receiver.requests.length).toBe(2);
    const frozen = isFrozen ? childrenOf(server.child.pid) : [];
    for (const pid of frozen) process.kill(pid, 'SIGSTOP');
    await editor.button('Cancel').click();
    await expect(runList(editor)).toHaveText([/Cancelled/]);
    for (const pid of childrenOf(server.child.pid).filter((pid) => frozen.includes(pid))) process.kill(pid, 'SIGCONT');
    await expect(editor.results).toContainText('may or may not have acted: row 2 of the input');
    await expect(page.getByRole('table', { name: 'Rows in doubt of send' }).getByRole('cell')).toHaveText([
      '2',
      '12',
      'coffee',
    ]);
    await editor.expectAccessible();

    await editor.button('Resume').click();
    await expect(runList(editor)).toHaveText([/Incomplete/]);
    expect(idsAt(receiver)).toEqual([11, 12, 13]);
    await editor.button('Resend rows in doubt').click();
    await inDialog(editor, 'Resend').click();
    await expect(runList(editor)).toHaveText([/Done/]);
    expect(idsAt(receiver)).toEqual([11, 12, 13, 12]);
  });
}

test('a cancelled run names the request of a collector that may have acted', async ({ editor, mock }) => {
  const api = await mock(() => undefined);
  await editor.open({ nodes: [collector('start', `${api.url}/jobs`, { method: 'POST' })] });
  await runTo(editor, /Running/);
  await expect.poll(() => api.requests.length).toBe(1);
  await editor.button('Cancel').click();
  await expect(runList(editor)).toHaveText([/Cancelled/]);
  await expect(editor.results).toContainText(`POST ${api.url}/jobs may have taken effect.`);
  await expect(editor.results).toContainText('may or may not have acted: 1 request');
  await editor.expectAccessible();
});

test("a run's report offers a node's fixes, names settings as the form does, and gives the proof", async ({
  editor,
  mock,
  page,
}) => {
  const api = await mock(({ query }) =>
    Number(query.page) > 2 ? { status: 404 } : jsonAnswer(numbered(2, Number(query.page) * 2)),
  );
  await editor.open({ nodes: [collector('items', api.url, { paging: { type: 'page', param: 'page', start: 1 } })] });
  const report = page.getByRole('region', { name: 'Report' });
  await runTo(editor, /Failed/);
  await expect(report).toContainText('no more pages');
  await expect(report).not.toContainText('paging.endStatus');
  await editor.expectAccessible();
  await report.getByRole('button', { name: 'End at a 404' }).click();
  expect((await editor.saved()).nodes[0].paging.endStatus).toEqual([404]);
  await editor.tab('Runs');
  await expect(report).toContainText('no more pages');
  await expect(report.getByRole('button', { name: 'End at a 404' })).toBeHidden();
  await runTo(editor, /Done/, /Failed/);
  await expect(report).toContainText('Proof: read until the server had no further page');
  await editor.expectAccessible();
});

test('a wait for a database lock shows on the node and in the report', async ({ editor, server }) => {
  test.skip(!findPostgres().path, 'PostgreSQL is not installed.');
  const postgres = await startPostgres();
  postgres.query('CREATE TABLE stock (id bigint)');
  const holder = spawn(path.join(path.dirname(realpathSync(findPostgres().path ?? '')), 'psql'), [postgres.url]);
  try {
    holder.stdin.write('BEGIN; LOCK stock;\n');
    await expect
      .poll(() => postgres.query("SELECT count(*) FROM pg_locks WHERE relation = 'stock'::regclass"))
      .toBe('1');
    await server.fetch('/api/connections/db', {
      method: 'PUT',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ settings: { url: postgres.url } }),
    });
    await editor.open({
      nodes: [
        { id: 'rows', type: 'table', rows: numbered(3) },
        { id: 'load', type: 'postgres-exporter', connection: 'db', table: 'stock', mode: 'append' },
      ],
      pipes: [{ from: 'rows', to: 'load' }],
    });
    await runTo(editor, /Running/);
    await expect(editor.node('load')).toContainText(/lock/i);
    await expect(editor.results).toContainText('Waiting for a lock in PostgreSQL');
    await expect(editor.results).not.toContainText(/Waiting(:| until)/);
    await editor.expectAccessible();
    holder.stdin.end('COMMIT;\n');
    await once(holder, 'exit');
    await expect(runList(editor)).toHaveText([/Done/]);
    await expect(editor.node('load')).not.toContainText(/lock/i);
    expect(postgres.query('SELECT count(*) FROM stock')).toBe('3');
  } finally {
    holder.kill();
    postgres.stop();
  }
});
