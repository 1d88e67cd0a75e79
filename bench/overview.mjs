// The overview of a large workspace: from asking for the page until its lines are drawn, and what staying live costs.
import assert from 'node:assert/strict';
import { chromium } from '@playwright/test';
import { median, under } from './measure.mjs';

const MODELS = 500;
const ROUNDS = 3;

/** In a new browser profile, which has nothing cached. Gives the time until the first lines, and until all charts. */
async function load(browser, server) {
  const page = await browser.newPage();
  await page.addInitScript((models) => {
    const when = async (holds) => {
      while (!holds()) await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
      return performance.now();
    };
    window.times = Promise.all([
      when(() => document.querySelector('.model-line')),
      when(() => document.querySelectorAll('[aria-label^="20 recent runs"]').length === models),
    ]);
  }, MODELS);
  await page.goto(`${server.url}&page=overview`);
  const [lines, charts] = await page.evaluate(() => window.times);
  assert.equal(await page.locator('.issue-line').count(), MODELS / 25);
  await page.close();
  return { lines, charts };
}

async function poll(server) {
  const { cursor } = await (await server.fetch('/api/overview')).json();
  const started = performance.now();
  const { models } = await (await server.fetch(`/api/overview?since=${cursor}`)).json();
  assert.deepEqual(models, []);
  return performance.now() - started;
}

export async function measureOverview(kit, box) {
  kit.writeManyHistories(box, MODELS);
  // A workspace with runs has been served before, so its audit and schedules are there.
  const first = await box.serve();
  await first.fetch('/api/overview?quick=true');
  await first.stop();
  const browser = await chromium.launch({ executablePath: kit.findChromium().path });
  const rounds = [];
  try {
    while (rounds.length < ROUNDS) {
      const server = await box.serve();
      rounds.push({ cold: await load(browser, server), warm: await load(browser, server), poll: await poll(server) });
      await server.stop();
    }
  } finally {
    await browser.close();
  }
  const time = (pick) => Math.round(median(rounds.map(pick)));
  const [cold, warm] = ['cold', 'warm'].map((kind) => ({
    lines: time((round) => round[kind].lines),
    charts: time((round) => round[kind].charts),
  }));
  return [
    `just started ${cold.lines} ms (all charts ${cold.charts} ms), later ${warm.lines} ms (${warm.charts} ms)`,
    `a poll that finds no change: ${time(({ poll }) => poll)} ms`,
    under(Math.max(cold.lines, warm.lines), 1000, 'ms'),
  ];
}
