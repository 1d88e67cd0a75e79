import { fork } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import path from 'node:path';
import { build, runnerImport } from 'vite';
import { connectTo } from './stores.mjs';

const ROOT = path.resolve(import.meta.dirname, '../../../..');
/** Over a few rows, optimised code and collecting in parallel cost more than they save. */
const LIGHT_RUNS = ['--no-opt', '--single-threaded-gc', '--min-semi-space-size=16'];
const LONGEST_RUN_MS = 120_000;

/** A warm process, replaced only when it has died: starting one costs more than several runs. */
class Lane {
  #child;

  constructor(program) {
    this.program = program;
  }

  /** Gives the child's answer, or `died` with the signal or exit code. */
  perform(order) {
    this.#child ??= fork(this.program, { stdio: ['ignore', 'ignore', 'pipe', 'ipc'], execArgv: LIGHT_RUNS, env: {} });
    const child = this.#child;
    return new Promise((resolve) => {
      let [output, hung] = ['', false];
      const gather = (text) => {
        output += text;
      };
      const timer = setTimeout(() => {
        hung = child.kill('SIGKILL');
      }, LONGEST_RUN_MS);
      const end = (result) => {
        clearTimeout(timer);
        child.off('message', end).off('close', died).stderr.off('data', gather);
        resolve(result);
      };
      const died = (code, signal) => {
        this.#child = undefined;
        end({ died: hung ? 'a hang' : (signal ?? `exit code ${code}`), output });
      };
      child.on('message', end).on('close', died).stderr.on('data', gather);
      // If it cannot be sent, the process is dying.
      child.send(order, () => undefined);
    });
  }

  signal(name) {
    this.#child?.kill(name);
    // Its answer may already be on the way.
    if (name === 'SIGKILL') this.#child = undefined;
  }
}

/** What all histories share: the bundled engine, and one PostgreSQL server. */
export async function startRig() {
  // Under the project, where the bundle finds DuckDB.
  const cache = path.join(ROOT, 'node_modules/.cache');
  mkdirSync(cache, { recursive: true });
  const outDir = mkdtempSync(path.join(cache, 'simulation-'));
  await build({
    root: path.join(ROOT, 'apps/cli'),
    logLevel: 'warn',
    build: {
      outDir,
      emptyOutDir: true,
      rolldownOptions: { input: { child: path.join(import.meta.dirname, 'child.mjs') } },
    },
  });
  const { module: testkit } = await runnerImport(path.join(ROOT, 'packages/testkit/src/postgres.ts'));
  const postgres = await testkit.startPostgres();
  const database = connectTo(postgres.url);
  const idle = [];
  let played = 0;
  return {
    database,
    databaseUrlFor: (role) => postgres.url.replace('test@', `${role}@`),
    freshName: () => `history${++played}`,
    async withLane(work) {
      const lane = idle.pop() ?? new Lane(path.join(outDir, 'child.js'));
      return work(lane).finally(() => idle.push(lane));
    },
    async stop() {
      for (const lane of idle) lane.signal('SIGKILL');
      await database.end();
      postgres.stop();
      rmSync(outDir, { recursive: true, force: true });
    },
  };
}
