import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Evaluator } from '@penstock/engine/runtime';
import type { HttpClient } from '@penstock/http';
import { ProbeClient } from './probe-client.ts';
import type { Tools } from './source.ts';

/** Lends what probing needs, and closes all of it afterwards, the client too. */
export async function withTools<T>(
  client: HttpClient,
  { signal, mostRequests }: { signal: AbortSignal | undefined; mostRequests: number },
  work: (tools: Tools) => Promise<T>,
): Promise<T> {
  const scratchDir = await mkdtemp(path.join(tmpdir(), 'penstock-detect-'));
  const probeClient = new ProbeClient(client, scratchDir, signal, mostRequests);
  const evaluator = new Evaluator(signal);
  try {
    return await work({ probeClient, evaluator, io: { scratchDir, signal, warn: () => undefined } });
  } finally {
    await Promise.all([client.close(), evaluator.close()]);
    await rm(scratchDir, { recursive: true, force: true });
  }
}
