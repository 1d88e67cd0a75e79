import { cpSync, existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { catalog } from '@penstock/connectors';
import { eventually, jsonAnswer } from '@penstock/testkit';
import { ModelStore } from '@penstock/workspace';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { runSchedules } from '../src/schedules/clock.ts';
import { Scheduler } from '../src/schedules/scheduler.ts';
import { mock, numbersGot, numbersTo, sandbox, serving } from './harness.ts';

/** Schedulers on one workspace, driven by a given clock. `started` lists the times at which they started a run. */
function clockwork(schedule) {
  vi.stubEnv('PENSTOCK_KEY', 'test key');
  const box = sandbox();
  const started = [];
  const setSchedule = (changed) =>
    box.write('workspace/models/daily.json', { penstock: 1, schedule: changed, nodes: [] });
  const tick = (time) => {
    const runs = { start: async () => started.push(new Date(time).toISOString().slice(5, 16)) };
    return new Scheduler(box.workspace, new ModelStore(box.workspace, catalog), runs, console).tick(new Date(time));
  };
  const pass = async (from, hours) => {
    for (let step = 0; step <= hours * 2; step++) await tick(Date.parse(from) + step * 1_800_000);
  };
  setSchedule(schedule);
  return { box, started, setSchedule, tick, pass };
}

describe('by the clock', () => {
  const timezone = 'Europe/Berlin';

  test.each([
    [
      'a time that spring skips runs at the jump',
      '30 2 * * *',
      '2025-03-29T23:00Z',
      26,
      ['03-30T01:00', '03-31T00:30'],
    ],
    ['a time that autumn repeats runs once', '30 2 * * *', '2025-10-25T23:00Z', 27, ['10-26T00:30', '10-27T01:30']],
    [
      'an hourly run keeps its pace in spring',
      '0 * * * *',
      '2025-03-29T23:00Z',
      3,
      ['03-30T00:00', '03-30T01:00', '03-30T02:00'],
    ],
    [
      'an hourly run keeps its pace in autumn',
      '0 * * * *',
      '2025-10-25T23:00Z',
      3,
      ['10-26T00:00', '10-26T01:00', '10-26T02:00'],
    ],
  ])('%s', async (_name, cron, from, hours, expected) => {
    const { started, pass } = clockwork({ cron, timezone });
    await pass(from, hours);
    expect(started).toEqual(expected);
  });

  test('the models are read again only when one has changed, or a time is due', async () => {
    const { box, setSchedule } = clockwork({ cron: '0 3 29 2 *' });
    const models = new ModelStore(box.workspace, catalog);
    const scheduler = new Scheduler(box.workspace, models, { start: async () => undefined }, console);
    const tick = vi.spyOn(scheduler, 'tick');
    onTestFinished(runSchedules(scheduler, models.dir, console));
    await eventually(() => !scheduler.isDue());
    await sleep(1200);
    const inAMinute = () => new Date(Date.now() + 60_000);
    expect([tick.mock.calls.length, scheduler.isDue(inAMinute())]).toEqual([1, false]);
    setSchedule({ cron: '* * * * *' });
    await eventually(() => tick.mock.settledResults[1]?.type === 'fulfilled');
    expect(scheduler.isDue(inAMinute())).toBe(true);
  });

  test('a week of downtime gives one run, also with two servers', async () => {
    const { started, tick } = clockwork({ cron: '0 6 * * *' });
    await tick('2025-01-01T12:00Z');
    await Promise.all([tick('2025-01-08T12:00Z'), tick('2025-01-08T12:00Z')]);
    await tick('2025-01-08T12:01Z');
    expect(started).toEqual(['01-08T12:00']);
  });

  test('the time that a schedule was off, or another, is not caught up', async () => {
    const { started, tick, setSchedule } = clockwork({ cron: '0 6 * * *' });
    await tick('2025-01-01T12:00Z');
    setSchedule({ cron: '0 6 * * *', enabled: false });
    await tick('2025-01-02T12:00Z');
    setSchedule({ cron: '0 6 * * *' });
    await tick('2025-01-03T12:00Z');
    setSchedule({ cron: '0 7 * * *' });
    await tick('2025-01-04T12:00Z');
    expect(started).toEqual([]);
  });

  test('the first stored format opens, and a newer one is refused', async () => {
    const { box, started, tick } = clockwork({ cron: '0 6 * * *' });
    cpSync(
      path.join(import.meta.dirname, 'fixtures/schedule-1.json'),
      path.join(box.workspace, 'schedules/daily.json'),
    );
    await tick('2025-01-02T06:00Z');
    expect(started).toEqual(['01-02T06:00']);
    box.write('workspace/schedules/daily.json', { version: 2 });
    await expect(tick('2025-01-03T06:00Z')).rejects.toThrow(/newer Penstock/);
  });
});

/** A server with a model that has a schedule. `comeDue` lets one of its times have passed. */
async function scheduled(inbox, more = {}) {
  const { box, server, api } = await serving();
  const [nodes, wiring] = numbersTo(inbox.url, 3);
  const schedule = { cron: '0 0 1 1 *' };
  const model = { penstock: 1, schedule, nodes, ...wiring, ...more };
  box.write('workspace/models/often.json', model);
  const progress = path.join(box.workspace, 'schedules/often.json');
  await eventually(() => existsSync(progress));
  const comeDue = async () => {
    const since = '2000-01-01T00:00:00Z';
    box.write('workspace/schedules/often.json', { ...JSON.parse(readFileSync(progress, 'utf8')), since });
    // The server looks at its schedules again when a model changes.
    box.write('workspace/models/often.json', model);
    await eventually(() => !readFileSync(progress, 'utf8').includes(since));
  };
  const params = { model: 'often' };
  return { box, server, api, model, comeDue, params, state: () => api.call('getSchedule', { params }) };
}

test('a served schedule never overlaps, resumes a run that would double, and has a failure call the webhook', async () => {
  const inbox = await mock(({ number }) => (number === 2 ? undefined : jsonAnswer({})));
  const webhook = await mock(() => jsonAnswer({}));
  const { box, server, model, comeDue, state } = await scheduled(inbox, { onFailure: { url: webhook.url } });

  await comeDue();
  await eventually(() => inbox.requests.length === 2);
  await comeDue();
  expect(await state()).toMatchObject({
    problem: expect.stringContaining('skipped'),
    next: { length: 5 },
    runs: [{ status: 'running', trigger: 'schedule' }],
  });
  inbox.requests[1].response.writeHead(400).end();
  await eventually(async () => webhook.requests.length === 1 && (await state()).runs[0].status === 'failed');
  await eventually(
    async () => inbox.requests.length >= 4 || ((await state()).runs[0].status === 'failed' && (await comeDue())),
  );
  expect(numbersGot(inbox)).toEqual([0, 1, 1, 2]);

  box.write('workspace/models/often.json', { ...model, schedule: { cron: 'daily' } });
  await eventually(() => server.output.stderr.includes('A schedule is not valid'));
});

test('a schedule skips, and says why, while the last run is a cancelled one that had delivered rows', async () => {
  const inbox = await mock(({ number }) => (number === 2 ? undefined : jsonAnswer({})));
  const { api, comeDue, state, params } = await scheduled(inbox);
  const { id } = await api.call('startRun', { params, body: {} });
  await eventually(() => inbox.requests.length === 2);
  await api.call('cancelRun', { params: { run: id } });
  await api.call('getRun', { params: { run: id }, query: { wait: 30 } });
  await eventually(async () => (await comeDue()) || /skipped.*cancelled/.test((await state()).problem));
  expect(inbox.requests).toHaveLength(2);
});

test('a schedule runs in its own environment, whose runs and marks the API keeps apart', async () => {
  const { api } = await serving();
  const source = await mock(({ query }) => jsonAnswer([{ n: Number(query.n) }]));
  const model = await api.create(
    [{ id: 'get', type: 'http-collector', url: `${source.url}?n=$params.n`, incremental: { field: 'n' } }],
    {
      params: { n: 1 },
      environments: { prod: { params: { n: 2 } } },
      schedule: { cron: '0 6 * * *', environment: 'prod' },
    },
  );
  const params = { model };
  const { id } = await api.run(model, { environment: 'prod', only: ['get'] });
  const listed = (name, environment?) => api.call(name, { params, query: { environment } });
  expect([await listed('listRuns'), await listed('listMarks')]).toEqual([[], []]);
  expect([await listed('listRuns', 'prod'), await listed('listMarks', 'prod')]).toMatchObject([
    [{ id }],
    [{ value: 2 }],
  ]);

  const other = sandbox();
  const { document } = await api.call('getModel', { params });
  other.write('workspace/models/daily.json', { ...document, schedule: { ...document.schedule, enabled: true } });
  vi.stubEnv('PENSTOCK_KEY', 'test key');
  const runs = { start: vi.fn() };
  const scheduler = new Scheduler(other.workspace, new ModelStore(other.workspace, catalog), runs, console);
  for (const time of ['2025-01-01T12:00Z', '2025-01-02T12:00Z']) await scheduler.tick(new Date(time));
  expect(runs.start).toHaveBeenCalledExactlyOnceWith(expect.anything(), { environment: 'prod' }, 'schedule');
});
