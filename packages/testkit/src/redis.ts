import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { eventually } from './command.ts';
import { findProgram, type Program } from './programs.ts';
import { startServer } from './server.ts';

export interface TestRedis {
  url: string;
  stop(): Promise<void>;
  signal(signal: NodeJS.Signals): void;
  /** Starts it again on the same port, with none of its data. */
  start(): Promise<void>;
}

export const findRedis = (): Program =>
  findProgram(['redis-server'], 'They need Redis: apt-get install redis-server, or brew install redis.');

/** A throwaway Redis on loopback that writes nothing to disk. */
export async function startRedis(): Promise<TestRedis> {
  const { path: program, howToGet } = findRedis();
  if (!program) throw new Error(howToGet);
  const { port, close } = await startServer(() => undefined);
  await close();
  let child: ChildProcess | undefined;
  const redis: TestRedis = {
    url: `redis://127.0.0.1:${port}`,
    async start() {
      let output = '';
      child = spawn(program, ['--port', String(port), '--bind', '127.0.0.1', '--save', '']);
      child.stdout?.on('data', (text) => {
        output += text;
      });
      await eventually(() => output.includes('Ready to accept connections'));
    },
    signal: (signal) => void child?.kill(signal),
    async stop() {
      if (child?.kill('SIGKILL')) await once(child, 'exit');
      child = undefined;
    },
  };
  await redis.start();
  return redis;
}
