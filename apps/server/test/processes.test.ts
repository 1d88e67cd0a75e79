import { eventually, jsonAnswer } from '@penstock/testkit';
import { describe, expect, test } from 'vitest';
import { childrenOf, clientOf, isAlive, mock, numbersGot, numbersTo, serving } from './harness.ts';

/** An inbox that leaves its third request unanswered. */
const stallingInbox = () => mock(({ number }) => (number === 3 ? undefined : jsonAnswer({})));

async function stalledRun(args) {
  const [inbox, started] = await Promise.all([stallingInbox(), serving(args)]);
  const model = await started.api.create(...numbersTo(inbox.url, 5, { idempotent: true }));
  const run = await started.api.start(model);
  await eventually(() => inbox.requests.length === 3);
  return { ...started, inbox, model, run };
}

test('a second run is refused while one goes, and another model waits for a free slot', async () => {
  const { api, model, run } = await stalledRun(['--concurrency', '1']);
  await expect(api.start(model)).rejects.toMatchObject({ reason: 'running' });
  const other = await api.create([{ id: 'rows', type: 'table', rows: [] }]);
  const waiting = await api.start(other);
  expect((await api.run(other, { mode: 'preview' })).status).toBe('done');
  expect((await api.report(waiting)).status).toBe('queued');
  await api.call('cancelRun', { params: { run: run.id } });
  expect([(await api.ended(run)).status, (await api.ended(waiting)).status]).toEqual(['cancelled', 'done']);
});

test('SIGTERM lets a run end, and takes no new one', async () => {
  const { box, server, api, inbox, run } = await stalledRun(['--drain-seconds', '50']);
  const stopped = server.stop();
  await eventually(() => server.output.stderr.includes('Server stopping'));
  await expect(api.start('orders')).rejects.toMatchObject({ status: 503 });
  inbox.requests[2].response.end();
  expect((await stopped).code).toBe(0);
  expect((await clientOf(await box.serve()).report(run)).status).toBe('done');
});

test.each(['SIGTERM', 'SIGKILL'])(
  'a run cut off by %s shows as interrupted after a restart, and resumes',
  async (signal) => {
    const { box, server, inbox, model, run } = await stalledRun(['--drain-seconds', '0']);
    await server.stop(signal);
    const api = clientOf(await box.serve());
    expect((await api.ended(run)).status).toBe('interrupted');
    expect(await api.run(model, { resume: true })).toMatchObject({ id: run.id, status: 'done' });
    expect(numbersGot(inbox)).toEqual([0, 1, 2, 2, 3, 4]);
  },
);

describe.skipIf(process.platform !== 'linux')('a child process', () => {
  const signalChildren = (server, signal) =>
    childrenOf(server.child.pid).map((pid) => process.kill(pid, signal) && pid);

  test('is not started for each of many downloads', async () => {
    const { server, api } = await serving();
    const run = await api.run(await api.create([{ id: 'rows', type: 'table', rows: [{ n: 1 }] }]));
    let most = 0;
    const download = async () => {
      const reply = await api.call('downloadRows', { params: { run: run.id, node: 'rows' }, query: { format: 'csv' } });
      most = Math.max(most, childrenOf(server.child.pid).length);
      return reply.text();
    };
    expect(await Promise.all(Array.from({ length: 20 }, download))).toEqual(Array(20).fill('n\n1\n'));
    expect(most).toBeLessThanOrEqual(5);
  });

  test('that is frozen can still be cancelled', async () => {
    const { server, api, run } = await stalledRun();
    signalChildren(server, 'SIGSTOP');
    await api.call('cancelRun', { params: { run: run.id } });
    expect((await api.ended(run)).status).toBe('cancelled');
    signalChildren(server, 'SIGCONT');
  });

  test('that dies fails its run in words, and the server goes on', async () => {
    const { server, api, model, run } = await stalledRun();
    signalChildren(server, 'SIGKILL');
    expect(await api.ended(run)).toMatchObject({ status: 'failed', error: expect.stringContaining('SIGKILL') });
    expect((await api.run(model, { resume: true })).status).toBe('done');
  });

  test('that is busy ends with its server', async () => {
    const source = await mock(() => jsonAnswer({ text: `${'a'.repeat(60)}!` }));
    const { server, api } = await serving();
    await api.start(
      await api.create([
        { id: 'get', type: 'http-collector', url: source.url, check: '$contains(body.text, /^(a+)+$/)' },
      ]),
    );
    await eventually(() => source.requests.length === 1);
    expect((await api.call('health')).queue).toBe('none');
    const children = childrenOf(server.child.pid);
    expect(children).not.toEqual([]);
    await server.stop('SIGKILL');
    await eventually(() => !children.some(isAlive));
  });
});
