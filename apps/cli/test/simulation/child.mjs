// The program of a warm process, which is bundled as the command is. It carries out one order at a time.

import fs from 'node:fs';
import { Socket } from 'node:net';
import { catalog } from '@penstock/connectors';
import { explain, InvalidError, isActive, PenstockError } from '@penstock/model';
import { warmUp } from '@penstock/tables';
import { ModelStore, RunStore } from '@penstock/workspace';
import { TASKS } from '../../../server/src/processes/tasks.ts';
import { Runs } from '../../../server/src/runs/runs.ts';
import { Supervisor } from '../../../server/src/runs/supervisor.ts';
import { Scheduler } from '../../../server/src/schedules/scheduler.ts';
import { runFile } from '../../src/run/run-file.ts';

const MINUTE = 60_000;
let output = '';
let current = {};

/** Has the process die just before or after the step that makes something last, which a timer would seldom hit. */
function crashAround(owner, method, isCommit, isCounted = () => true) {
  const original = owner[method];
  const die = () => process.kill(process.pid, 'SIGKILL');
  owner[method] = function (...given) {
    const { stop } = current;
    const isDue = stop && { rename: isCounted, commit: isCommit }[stop.at]?.(...given) && --stop.count === 0;
    if (isDue && stop.when === 'before') die();
    const result = original.apply(this, given);
    if (isDue && result instanceof Promise) return result.then(die);
    return isDue ? die() : result;
  };
}

const isExport = (_, to) => String(to).startsWith(current.files);
crashAround(fs, 'renameSync', isExport);
crashAround(fs.promises, 'rename', isExport);
crashAround(
  Socket.prototype,
  'write',
  (chunk) => Buffer.isBuffer(chunk) && chunk.includes('COMMIT\0'),
  () => false,
);

const ORDERS = {
  /** As `penstock run` does. */
  async run({ file, workspace, files, options }) {
    try {
      await runFile(file, { workspace, files, ...options });
      return { code: process.exitCode };
    } catch (error) {
      output += `error: ${error instanceof PenstockError ? explain(error) : error.stack}\n`;
      return { code: error instanceof InvalidError ? 2 : 1 };
    }
  },

  /** As a server does when the model's time has come, but with the run in this process. */
  async schedule({ workspace, files, minute }) {
    const quiet = () => undefined;
    const log = { child: () => log, debug: quiet, info: quiet, warn: quiet, error: quiet };
    const supervisor = new Supervisor(workspace, { perform: (task, order, signal) => TASKS[task](order, signal) }, log);
    const runs = new Runs({ workspace, filesDir: files, supervisor, concurrency: 1 });
    const models = new ModelStore(workspace, catalog);
    const scheduler = new Scheduler(workspace, models, runs, log);
    const [model] = await models.list();
    const ends = [];
    const execute = supervisor.execute.bind(supervisor);
    supervisor.execute = (...given) => ends[ends.push(execute(...given)) - 1];
    const cancel = async () => {
      for (const { id } of (await runs.list(model.identity)).filter(isActive)) await runs.cancel(id);
    };
    process.on('SIGINT', cancel);
    // The first tick of all only starts the clock.
    if (!fs.existsSync(`${workspace}/schedules/${model.key}.json`)) await scheduler.tick(new Date(0));
    await scheduler.tick(new Date(minute * MINUTE));
    await new Promise(setImmediate);
    await Promise.all(ends);
    process.off('SIGINT', cancel);
    output += (await scheduler.state(model)).problem ?? '';
    return {};
  },

  reports: async ({ workspace }) => ({ reports: await new RunStore(workspace).list() }),
};

process.stderr.write = (text) => {
  output += text;
  return true;
};
process.on('message', async (order) => {
  [current, output] = [order, ''];
  Object.assign(process.env, order.env);
  const result = await ORDERS[order.order](order);
  current = {};
  process.send({ ...result, output });
});
// A signal that comes when the run has just ended must not end the process.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
warmUp();
