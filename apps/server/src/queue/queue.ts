import { setTimeout as sleep } from 'node:timers/promises';
import { Queue } from 'bullmq';
import type { Log } from '../log.ts';
import { repeat } from '../repeat.ts';
import { connectToRedis, queueName } from './redis.ts';
import { Tickets } from './tickets.ts';

const SWEEP_MS = 2000;
const PROBE_MS = 1000;
// A job fails only to say "not finished", so it is tried for as long as its ticket is open.
const JOB_OPTIONS = { attempts: 1_000_000, backoff: 1000, removeOnComplete: true, removeOnFail: true };

export interface RunQueue {
  tickets: Tickets;
  /** Resolves once the run is on disk, whether or not Redis is up. */
  add(runId: string): Promise<void>;
  /** Whether Redis takes a write now. One that is paused or frozen keeps its connections open. */
  isUp(): Promise<boolean>;
  close(): Promise<void>;
}

/** The server's side of the queue. */
export async function openQueue(workspace: string, url: string, log: Log): Promise<RunQueue> {
  const name = await queueName(workspace);
  const redis = connectToRedis(url, log);
  const queue = new Queue(name, { connection: redis, defaultJobOptions: JOB_OPTIONS });
  // The connection logs these itself.
  queue.on('error', () => undefined);
  const tickets = new Tickets(workspace);
  const isConnected = (): boolean => redis.status === 'ready';

  // All who ask share a probe, so none pile up behind one that gets no answer.
  let probe: Promise<boolean> | undefined;
  const isUp = async (): Promise<boolean> => {
    if (!isConnected()) return false;
    probe ??= redis
      .set(queue.toKey('probe'), '', 'PX', PROBE_MS)
      .then(
        () => true,
        () => false,
      )
      .finally(() => {
        probe = undefined;
      });
    return Promise.race([probe, sleep(PROBE_MS, false, { ref: false })]);
  };

  // BullMQ drops a job whose id it has, so a ticket can be offered any number of times.
  const offer = async (offered: string[]): Promise<void> => {
    if (!isConnected() || offered.length === 0) return;
    await queue.addBulk(offered.map((ticket) => ({ name: 'run', data: {}, opts: { jobId: ticket } })));
  };
  const stopSweeping = repeat(async () => offer(await tickets.list()), SWEEP_MS, log);

  return {
    tickets,
    isUp,
    async add(runId) {
      const ticket = await tickets.issue(runId);
      // Should this fail, the next sweep makes up for it.
      offer([ticket]).catch(() => undefined);
    },
    async close() {
      void stopSweeping();
      redis.disconnect();
    },
  };
}
