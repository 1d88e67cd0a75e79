import { execFileSync, spawn } from 'node:child_process';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findProgram, type Program } from './programs.ts';
import { scratchFolder } from './scratch.ts';
import { startServer } from './server.ts';

export interface TestMariadb {
  /** For the database `test` and the user `root`, who needs no password. */
  url: string;
  port: number;
  /** Runs statements, with names in double quotes, and gives the results: a line a row, with | between values. */
  query(sql: string): string;
  stop(): void;
}

const HOW_TO_GET = 'They need MariaDB: apt-get install mariadb-server, or brew install mariadb.';

export const findMariadb = (): Program => findProgram(['mariadbd'], HOW_TO_GET, ['/usr/sbin']);

/** A throwaway server on loopback. It reads no option file, so it has latin1 and a collation that ignores case. */
export async function startMariadb(options: string[] = []): Promise<TestMariadb> {
  const program = findMariadb().path;
  if (!program) throw new Error(HOW_TO_GET);
  const { dir, remove } = scratchFolder();
  const socket = `--socket=${path.join(dir, 'socket')}`;
  const common = [
    '--no-defaults',
    `--datadir=${path.join(dir, 'data')}`,
    '--innodb-log-file-size=8M',
    '--innodb-flush-log-at-trx-commit=0',
    '--skip-name-resolve',
    ...(process.getuid?.() === 0 ? ['--user=root'] : []),
  ];
  execFileSync('mariadb-install-db', [...common, '--auth-root-authentication-method=normal'], { stdio: 'ignore' });
  const placeholder = await startServer(() => undefined);
  await placeholder.close();
  const { port } = placeholder;
  const server = spawn(program, [...common, socket, `--port=${port}`, '--bind-address=127.0.0.1', ...options], {
    stdio: 'ignore',
  });
  server.unref();
  const stop = (): void => {
    process.off('exit', stop);
    server.kill('SIGKILL');
    remove();
  };
  process.on('exit', stop);
  const client = ['--no-defaults', socket, '--user=root', '--default-character-set=utf8mb4', '-BNr', 'test'];
  const query = (sql: string): string => {
    const input = `SET sql_mode = concat(@@sql_mode, ',ANSI_QUOTES'); ${sql}`;
    return execFileSync('mariadb', client, { input, encoding: 'utf8', stdio: 'pipe' }).trimEnd().replaceAll('\t', '|');
  };
  for (let tries = 0; ; tries++) {
    try {
      query('SELECT 1');
      return { url: `mysql://root@127.0.0.1:${port}/test`, port, query, stop };
    } catch (error) {
      if (tries === 600 || server.exitCode !== null) throw error;
      await sleep(100);
    }
  }
}
