import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import {
  type ConnectionDocument,
  currentName,
  type Difference,
  type ExpectedNode,
  InvalidError,
  inEnvironment,
  type ModelDocument,
  makesRequests,
  PenstockError,
  requireValidModel,
  type TestResult,
  unknownEnvironment,
} from '@penstock/model';
import type { Connectors } from '../connectors.ts';
import { blockedNodes } from '../run/branches.ts';
import { runModel } from '../run/execute.ts';
import { differences } from './compare.ts';
import { type Recording, readRecording, writeRecording } from './folder.ts';
import type { Masking } from './masking.ts';
import { Replay } from './replay.ts';

const MOST_DIFFERENCES = 200;
/** For a model that has come to read the clock since it was recorded. */
const ANY_TIME = '2000-01-01T00:00:00.000Z';

/** A dry run on a recording's sources, in a workspace of its own. */
export async function replayModel(
  connectors: Connectors,
  given: unknown,
  { head, sources }: Omit<Recording, 'expected'>,
  { signal, fresh }: { signal?: AbortSignal | undefined; fresh?: Masking },
) {
  requireValidModel(given, connectors.catalog);
  const environment = currentName(given, head.environment);
  if (environment !== undefined && unknownEnvironment(given as ModelDocument, environment))
    throw new InvalidError(
      `It was recorded in the environment "${environment}", which the model no longer has. Record again.`,
    );
  const document = { ...inEnvironment(given as ModelDocument, environment), onNodeError: 'continue' };
  const { model } = requireValidModel(document, connectors.catalog);
  const connections = new Map<string, ConnectionDocument>();
  for (const { connection: name } of model.nodes.filter((node) => makesRequests(node, model))) {
    if (name === undefined) continue;
    const { url = 'https://not-recorded.invalid', contentType, secrets } = head.connections?.[name] ?? {};
    connections.set(name, {
      url,
      secrets: secrets ?? {},
      headers: contentType ? [{ name: 'Content-Type', value: contentType }] : [],
    });
  }
  const replay = new Replay(connectors, sources, fresh);
  const workspace = await mkdtemp(path.join(tmpdir(), 'penstock-test-'));
  const report = await runModel(replay.connectors, {
    ...{ workspace, filesDir: workspace, identity: 'test', document, signal, mode: 'dry-run', trigger: 'command' },
    params: Object.fromEntries(Object.entries(head.params ?? {}).filter(([name]) => Object.hasOwn(model.params, name))),
    connections: Object.fromEntries(connections),
    isOffline: true,
    startedAt: head.time ?? ANY_TIME,
  }).finally(() => rm(workspace, { recursive: true, force: true }));
  if (report.error || report.status === 'cancelled' || report.status === 'interrupted')
    throw new PenstockError(report.error ?? 'It was stopped before it had ended.');
  const errors = new Map(report.nodes.flatMap(({ id, error }) => (error ? [[id, error.message]] : [])));
  for (const [id, message] of replay.unrecorded) errors.set(id, message);
  return {
    report,
    errors,
    blocked: blockedNodes(report, model),
    sources: report.nodes.flatMap(({ id }) => replay.used.get(id) ?? []),
    expected: report.nodes.map(({ id }): ExpectedNode => replay.results.get(id) ?? { node: id, status: 'skipped' }),
  };
}

export interface TestOptions {
  document: unknown;
  folder: string;
  /** Accepts the results in place of the recorded ones, unless a node fails. */
  update?: boolean | undefined;
  signal?: AbortSignal;
}

/** Runs a model against its recording, with no network, connection or stored state. */
export async function testModel(
  connectors: Connectors,
  { document, folder, update, signal }: TestOptions,
): Promise<TestResult> {
  const recording = await readRecording(folder);
  if (!recording)
    throw new InvalidError(`There is no recording in ${folder}. Make one with "penstock record".`, {
      code: 'not-found',
    });
  const { report, errors, blocked, expected: results } = await replayModel(connectors, document, recording, { signal });
  const [before, now] = [recording.expected, results].map((nodes) => new Map(nodes.map((one) => [one.node, one])));
  const nodes = [...new Set([...results, ...recording.expected].map(({ node }) => node))].map((id) => {
    const skipped = blocked.has(id) ? undefined : report.nodes.find((node) => node.id === id)?.skipped;
    const found = { id, error: errors.get(id), skipped, total: 0, differences: [] as Difference[] };
    if (blocked.has(id) || errors.has(id)) return found;
    for (const difference of differences(before?.get(id), now?.get(id)))
      if (++found.total <= MOST_DIFFERENCES) found.differences.push(difference);
    return found;
  });
  if (errors.size > 0) return { status: 'failed', nodes };
  if (nodes.every(({ total }) => total === 0)) return { status: 'passed', nodes };
  if (update) await writeRecording(folder, { expected: results });
  return { status: update ? 'updated' : 'different', nodes };
}
