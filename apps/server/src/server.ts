import { once } from 'node:events';
import { mkdir, writeFile } from 'node:fs/promises';
import { createServer, type RequestListener, type Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import path from 'node:path';
import { catalog } from '@penstock/connectors';
import { codeOf, InvalidError, messageOf, PenstockError } from '@penstock/model';
import { warmUp } from '@penstock/tables';
import { ConnectionStore, ModelStore } from '@penstock/workspace';
import { seedExamples } from './examples.ts';
import { Access, isLoopback } from './http/access.ts';
import { createApp } from './http/app.ts';
import { checkConfiguredToken, workspaceToken } from './http/token.ts';
import { createLog } from './log.ts';
import { Overview } from './overview/overview.ts';
import { Pool } from './processes/pool.ts';
import { Runs } from './runs/runs.ts';
import { Supervisor } from './runs/supervisor.ts';
import { provideSample } from './sample/index.ts';
import { runSchedules } from './schedules/clock.ts';
import { Scheduler } from './schedules/scheduler.ts';
import type { Service } from './service.ts';

const GITIGNORE = '# Only the models are meant for git.\n/*\n!/.gitignore\n!/models/\n';

export interface ServerOptions {
  workspace: string;
  /** The workspace's files/ by default. */
  files?: string;
  host: string;
  port: number;
  publicUrl?: string;
  /** Without it, the workspace gets one of its own. */
  token?: string;
  queue?: string;
  concurrency: number;
  drainSeconds: number;
}

function parsePublicUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.pathname === '/') return url;
  throw new InvalidError('--public-url must be an origin without a path, such as https://penstock.example.com.');
}

async function prepareFolders(workspace: string, filesDir: string): Promise<void> {
  try {
    if (await mkdir(workspace, { recursive: true })) await writeFile(path.join(workspace, '.gitignore'), GITIGNORE);
    await mkdir(filesDir, { recursive: true });
  } catch (cause) {
    throw new PenstockError(`The workspace cannot be made (${messageOf(cause)}). Choose another with --workspace.`, {
      cause,
    });
  }
}

/** Gives the origin at which this machine reaches the server. */
async function listen(server: Server, { host, port }: ServerOptions): Promise<string> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (cause) {
    const message =
      codeOf(cause) === 'EADDRINUSE'
        ? `Port ${port} is in use, perhaps by another Penstock. Stop that, or choose another with --port (0 picks a free one).`
        : `Penstock cannot listen on ${host}, port ${port} (${codeOf(cause)}). Choose another --host or --port.`;
    throw new PenstockError(message, { cause });
  }
  const reachable = ['0.0.0.0', '::'].includes(host) ? '127.0.0.1' : host;
  return `http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${(server.address() as AddressInfo).port}`;
}

export async function startServer(options: ServerOptions): Promise<Service & { origin: string; token: string }> {
  const { workspace, concurrency } = options;
  const filesDir = path.resolve(options.files ?? path.join(workspace, 'files'));
  const publicUrl = options.publicUrl === undefined ? undefined : parsePublicUrl(options.publicUrl);
  const local = isLoopback(options.host);
  if (!options.token && (!local || publicUrl)) {
    throw new InvalidError(
      'Serving beyond this machine needs a token of your choosing. Set PENSTOCK_TOKEN to a long random text, such as "openssl rand -hex 24" prints.',
    );
  }
  const configuredToken = options.token && checkConfiguredToken(options.token);
  await prepareFolders(workspace, filesDir);
  const token = configuredToken || (await workspaceToken(workspace));
  const log = createLog();
  const models = new ModelStore(workspace, catalog);
  await seedExamples(models);

  // The sample connection needs the port, so the socket opens first. Until all is ready it turns requests away.
  let answer: RequestListener = (_request, response) => response.writeHead(503, { 'Retry-After': 1 }).end();
  // No limit on a request's time, since an upload may be large.
  const server = createServer({ requestTimeout: 0, headersTimeout: 60_000 }, (request, response) =>
    answer(request, response),
  );
  const origin = await listen(server, options);
  server.unref();
  const providesSample = await provideSample(workspace, origin);
  const queue = options.queue
    ? await (await import('./queue/queue.ts')).openQueue(workspace, options.queue, log)
    : undefined;

  const [pool, rowPool] = [new Pool(), new Pool()];
  const supervisor = new Supervisor(workspace, pool, log);
  const runs = new Runs({ workspace, filesDir, supervisor, concurrency, queue });
  const scheduler = new Scheduler(workspace, models, runs, log);
  const overview = new Overview(models, { runs, scheduler, connections: new ConnectionStore(workspace, catalog) });
  const access = new Access({ token, local, publicUrl });
  answer = createApp({
    workspace,
    filesDir,
    providesSample,
    access,
    log,
    models,
    overview,
    pool,
    rowPool,
    queue,
    runs,
    scheduler,
  });
  server.ref();
  const stopSchedules = runSchedules(scheduler, models.dir, log);
  warmUp();
  // A fault here shows again when the overview is asked for.
  overview.warmUp().catch(() => undefined);
  log.info({ origin, workspace }, 'Server started');

  return {
    origin,
    token,
    async close(hurry) {
      log.info('Server stopping');
      await stopSchedules();
      runs.refuseNew();
      // It goes on answering meanwhile: people follow their runs, and a run may be using the sample API.
      await supervisor.drain(options.drainSeconds, hurry);
      await queue?.close();
      await closeServer(server);
      pool.close();
      rowPool.close();
      log.info('Server stopped');
    },
  };
}

/** Requests under way get a moment to end. Event streams never do, and are cut. */
async function closeServer(server: Server): Promise<void> {
  const cut = setTimeout(() => server.closeAllConnections(), 500);
  await once(server.close(), 'close');
  clearTimeout(cut);
}
