// The measures that each need a set-up of their own. Each gives one row of the table.
import assert from 'node:assert/strict';
import { chromium } from '@playwright/test';
import { finishedRun, kit, notMeasured, withSandbox } from './kit.mjs';
import { atLeast, compare, median, shown, timePenstock, timeProcess, under } from './measure.mjs';
import { measureOverview } from './overview.mjs';
import { latencyBound, millionRows, oneRow } from './workloads.mjs';

const QUEUED_RUNS = 12;

async function startUp({ api, scratch }) {
  const [ours, bare] = await compare(scratch, [
    async (dir) => {
      const sample = await timePenstock(dir, oneRow(api), { args: ['--print', 'get'] });
      assert.equal(JSON.parse(sample.stdout).id, 1);
      return sample;
    },
    () => timeProcess(process.execPath, ['-e', '0']),
  ]);
  return [
    'A one-row run',
    shown(ours),
    `\`node -e 0\`: ${shown(bare)}`,
    under(ours.seconds * 1000, Math.max(350, 5000 * bare.seconds), 'ms'),
  ];
}

/** From the click until the frame after the first cell is in the page, on a server that has just started. */
async function preview() {
  const title = 'Click to first preview rows';
  if (!kit.findChromium().path) return notMeasured(title, kit.findChromium());
  const browser = await chromium.launch({ executablePath: kit.findChromium().path });
  const once = async (box) => {
    const page = await browser.newPage();
    await page.goto((await box.serve()).url);
    const button = await page.getByRole('button', { name: 'Preview orders', exact: true }).elementHandle();
    // As long as a person takes to find the button.
    await page.waitForTimeout(1500);
    const milliseconds = await button.evaluate(async (element) => {
      const started = performance.now();
      element.click();
      while (!document.querySelector('[role=gridcell]')?.textContent) await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
      return performance.now() - started;
    });
    await page.close();
    return milliseconds;
  };
  try {
    const time = median([await withSandbox(once), await withSandbox(once), await withSandbox(once)]);
    return [title, shown({ seconds: time / 1000 }), '', under(time, 300, 'ms')];
  } finally {
    await browser.close();
  }
}

const VIEWS = {
  scroll: { offset: 900_000 },
  sort: { sort: '[{"column":"amount","descending":true}]' },
  'end of a sort': { sort: '[{"column":"email"}]', offset: 999_900 },
  'middle of a sort': { sort: '[{"column":"email"}]', offset: 500_000 },
  filter: { filters: '[{"column":"city","op":"equals","value":"Osaka"}]' },
  search: { search: 'dock 7' },
  'search for digits': { search: '4711' },
};

/** Each answer of the server to the grid. */
const grid = ({ api }) =>
  withSandbox(async (box) => {
    box.write('workspace/models/rows.json', millionRows(api));
    const server = await box.serve();
    const { id } = await finishedRun(server, 'rows');
    const times = [];
    for (const [name, view] of Object.entries(VIEWS)) {
      const samples = [];
      for (let round = 0; round < 3; round++) {
        const started = performance.now();
        const reply = await server.fetch(
          `/api/runs/${id}/nodes/get/rows?${new URLSearchParams({ limit: 100, ...view })}`,
        );
        assert.equal((await reply.json()).rows.length, 100);
        samples.push(performance.now() - started);
      }
      times.push([name, median(samples)]);
    }
    const each = times.map(([name, time]) => `${name} ${Math.round(time)} ms`).join(', ');
    return ['The grid on 1,000,000 rows', each, '', under(Math.max(...times.map(([, time]) => time)), 200, 'ms')];
  });

async function queuedRuns(box, api, workerCount) {
  const redis = await kit.startRedis();
  const keys = Array.from({ length: QUEUED_RUNS }, (_, index) => `job-${index}`);
  for (const key of keys) box.write(`workspace/models/${key}.json`, { ...latencyBound(api), id: key });
  const server = await box.serve(['--queue', redis.url]);
  const workers = Array.from({ length: workerCount }, () =>
    box.start(['worker', '--queue', redis.url, '--concurrency', '1']),
  );
  try {
    await kit.eventually(() => workers.every(({ output }) => output.stdout + output.stderr));
    const started = performance.now();
    const runs = keys.map(async (key) => {
      const { status, nodes } = await finishedRun(server, key);
      assert.deepEqual([status, nodes[0].rows], ['done', 200]);
    });
    await Promise.all(runs);
    return { seconds: (performance.now() - started) / 1000, megabytes: 0 };
  } finally {
    await Promise.all([server, ...workers].map((started) => started.stop()));
    await redis.stop();
  }
}

async function workers({ api, scratch }) {
  const title = `${QUEUED_RUNS} runs of 20 pages, 100 ms each, on three workers`;
  if (!kit.findRedis().path) return notMeasured(title, kit.findRedis());
  const [three, one] = await compare(
    scratch,
    [3, 1].map((count) => () => withSandbox((box) => queuedRuns(box, api, count))),
  );
  return [title, shown(three), `one worker: ${shown(one)}`, atLeast(one.seconds / three.seconds, 2.7)];
}

async function overview() {
  const title = 'The overview of 500 models with 20 runs each';
  if (!kit.findChromium().path) return notMeasured(title, kit.findChromium());
  return [title, ...(await withSandbox((box) => measureOverview(kit, box)))];
}

export const SINGLE_MEASURES = { 'start-up': startUp, preview, grid, overview, workers };
