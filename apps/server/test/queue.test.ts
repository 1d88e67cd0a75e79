import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, findRedis, jsonAnswer, startRedis } from '@penstock/testkit';
import { describe, expect, onTestFinished, test } from 'vitest';
import { childrenOf, clientOf, mock, numbersGot, numbersTo, serving } from './harness.ts';

async function cluster() {
  const redis = await startRedis();
  onTestFinished(redis.stop);
  const queue = ['--queue', redis.url];
  const started = await serving(queue);
  const worker = async (...args) => {
    const process = started.box.start(['worker', ...queue, '--concurrency', '1', ...args], { ownGroup: true });
    await eventually(() => process.output.stderr.includes('Redis is up'));
    return process;
  };
  return { ...started, redis, queue, worker };
}

/** A run of five rows whose first worker waits for the answer to the third. */
async function stalledRun(settings, ...workerArgs) {
  const inbox = await mock(({ number }) => (number === 3 ? undefined : jsonAnswer({})));
  const started = await cluster();
  const first = await started.worker(...workerArgs);
  const run = await started.api.start(await started.api.create(...numbersTo(inbox.url, 5, settings)));
  await eventually(() => inbox.requests.length === 3);
  return { ...started, inbox, first, run };
}

describe.skipIf(!findRedis().path)('with a queue', () => {
  test("another worker resumes a killed one's run, and sends no row twice", async () => {
    const { api, worker, inbox, first, run } = await stalledRun();
    await first.stop('SIGKILL');
    await worker();
    expect(await api.ended(run)).toMatchObject({ status: 'partial', nodes: [{}, { doubtfulRows: 1 }] });
    expect(numbersGot(inbox)).toEqual([0, 1, 2, 3, 4]);
  });

  test('a worker that is told to stop hands its run on', async () => {
    const { api, worker, inbox, first, run } = await stalledRun({ idempotent: true }, '--drain-seconds', '0');
    expect((await first.stop()).code).toBe(0);
    expect((await api.report(run)).status).toBe('queued');
    await worker();
    expect((await api.ended(run)).status).toBe('done');
    expect(numbersGot(inbox)).toEqual([0, 1, 2, 2, 3, 4]);
  });

  test('a stalled worker that wakes sends nothing more', async () => {
    const { api, worker, inbox, first, run } = await stalledRun({ idempotent: true }, '--lease-seconds', '3');
    process.kill(-first.child.pid, 'SIGSTOP');
    try {
      inbox.requests[2].response.end();
      await worker();
      expect((await api.ended(run)).status).toBe('done');
    } finally {
      process.kill(-first.child.pid, 'SIGCONT');
    }
    await eventually(() => first.output.stderr.includes('Run left this process'));
    expect(numbersGot(inbox)).toEqual([0, 1, 2, 2, 3, 4]);
    expect((await api.report(run)).status).toBe('done');
  });

  test.skipIf(process.platform !== 'linux')('a worker gives up a child that is frozen, and starts again', async () => {
    const { api, inbox, first, run } = await stalledRun({ idempotent: true }, '--lease-seconds', '3');
    process.kill(childrenOf(first.child.pid)[0], 'SIGSTOP');
    expect((await api.ended(run)).status).toBe('done');
    expect(numbersGot(inbox)).toEqual([0, 1, 2, 2, 3, 4]);
    await first.stop();
  });

  test("Cancel reaches a worker's run, and one that waits for a worker", async () => {
    const { api, first, run } = await stalledRun();
    const waiting = await api.start('orders');
    for (const { id } of [waiting, run]) await api.call('cancelRun', { params: { run: id } });
    expect([(await api.ended(waiting)).status, (await api.ended(run)).status]).toEqual(['cancelled', 'cancelled']);
    const next = await api.run('orders');
    expect(await api.rows(next, 'revenue')).toHaveLength(6);
    expect(first.output.stderr).not.toContain(waiting.id);
  });

  test('a Redis that is down is said, and no run is lost to that, to its lost data or to a restart', async () => {
    const { box, server, api, redis, queue, worker } = await cluster();
    await eventually(async () => (await api.call('health')).queue === 'up');
    const before = await api.start('orders');
    await redis.stop();
    await eventually(
      async () => (await api.call('health')).queue === 'down' && server.output.stderr.includes('Redis is down'),
    );
    const during = await api.start('header-from-lookup');
    expect((await api.run('orders', { mode: 'preview' })).status).toBe('done');
    expect((await server.stop()).code).toBe(0);

    const restarted = clientOf(await box.serve(queue));
    await redis.start();
    await worker();
    expect([(await restarted.ended(before)).status, (await restarted.ended(during)).status]).toEqual(['done', 'done']);
  });

  test('a Redis that is frozen is down until it answers again', async () => {
    const { api, redis } = await cluster();
    const queue = async () => (await api.call('health')).queue;
    await eventually(async () => (await queue()) === 'up');
    redis.signal('SIGSTOP');
    expect([await queue(), await queue()]).toEqual(['down', 'down']);
    redis.signal('SIGCONT');
    await eventually(async () => (await queue()) === 'up');
  });

  test("workers share a connection's token and rate limit", async () => {
    const arrivals = [];
    const shop = await mock(async ({ path }) => {
      if (path === '/token') return jsonAnswer({ access_token: 'shared', expires_in: 3600 });
      arrivals.push(performance.now());
      while (arrivals.length < 2) await sleep(10);
      return jsonAnswer({});
    });
    const { api, worker } = await cluster();
    const auth = { type: 'oauth2', tokenUrl: `${shop.url}/token`, clientId: 'me', clientSecret: 'secret' };
    const settings = { url: shop.url, auth, rateLimit: { requests: 2, perSeconds: 1 } };
    await api.call('saveConnection', { params: { connection: 'shop' }, body: { settings } });
    const workers = await Promise.all([worker(), worker()]);
    const startedAt = performance.now();
    const runs = [1, 2].map(async () => api.run(await api.create(...numbersTo('/rows', 4, { connection: 'shop' }))));
    expect(await Promise.all(runs)).toMatchObject([{ status: 'done' }, { status: 'done' }]);
    expect(workers.map(({ output }) => output.stderr.includes('Run started'))).toEqual([true, true]);
    expect(shop.requests.filter(({ path }) => path === '/token')).toHaveLength(1);
    expect(arrivals[7] - startedAt).toBeGreaterThan(3000);
  });
});
