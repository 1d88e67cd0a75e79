import { rm } from 'node:fs/promises';
import { Secrets } from '@penstock/http';
import {
  inEnvironment,
  type ModelDocument,
  PenstockError,
  plural,
  RECORDING_VERSION,
  type RecordingHead,
  type RecordingSummary,
  type RunReport,
  readsClock,
  requireValidModel,
} from '@penstock/model';
import { RunStore } from '@penstock/workspace';
import type { Connectors } from '../connectors.ts';
import type { ExecuteOptions } from '../run/attempt.ts';
import { runModel } from '../run/execute.ts';
import type { PrepareOptions } from '../run/prepare.ts';
import { Capture } from './capture.ts';
import { refuseForeignFolder, summaryOfRecording, writeRecording } from './folder.ts';
import { Masking } from './masking.ts';
import { learnSecrets, maskedConnections, maskedSource } from './sources.ts';
import { replayModel } from './test.ts';

const NOTE =
  'Made by "penstock record", for "penstock test". This folder holds real rows, with only their secrets masked: check them before you share or commit it.';

type Given = 'workspace' | 'document' | 'identity' | 'filesDir' | 'trigger' | 'params' | 'environment' | 'connections';

export type RecordOptions = Pick<PrepareOptions, Given> &
  Pick<ExecuteOptions, 'signal' | 'onReport'> & { folder: string };

/**
 * Makes a dry run, and saves it unless a node failed. The expected rows are those of a second run, on the masked
 * replies, so a new recording always passes its test.
 */
export async function recordModel(
  connectors: Connectors,
  { folder, ...options }: RecordOptions,
): Promise<{ report: RunReport; recording?: RecordingSummary }> {
  const { document, environment, params = {}, signal } = options;
  await refuseForeignFolder(folder);
  const capture = new Capture(connectors);
  const report = await runModel(capture.connectors, { ...options, mode: 'dry-run', full: true });
  await rm(new RunStore(options.workspace).folder(report.id), { recursive: true, force: true });
  if ((report.status !== 'done' && report.status !== 'partial') || report.nodes.some(({ error }) => error))
    return { report };

  const { model } = requireValidModel(inEnvironment(document as ModelDocument, environment), connectors.catalog);
  const masking = new Masking(capture.secrets ?? new Secrets());
  learnSecrets(masking, capture, model, params);
  const head: RecordingHead = {
    version: RECORDING_VERSION,
    note: NOTE,
    environment,
    params: Object.keys(params).length > 0 ? masking.row(params) : undefined,
    time: readsClock(model, { ...model.params, ...params }) ? report.startedAt : undefined,
    connections: maskedConnections(masking, capture),
  };
  const masked = report.nodes.flatMap(({ id }) => {
    const captured = capture.nodes.get(id);
    return (captured && maskedSource(masking, captured, model)) ?? [];
  });
  const { sources, expected, ...replayed } = await replayModel(
    connectors,
    document,
    { head, sources: masked },
    { signal, fresh: masking },
  );
  const warnings: string[] = [];
  for (const node of report.nodes) {
    const { id, rows } = node;
    const again = replayed.report.nodes.find((other) => other.id === id)?.rows ?? 0;
    if (again === rows || replayed.blocked.has(id)) continue;
    const { reads, role } = model.catalog.of(node);
    const gave = `${plural(again, 'row')} in place of ${rows}`;
    if (reads) replayed.errors.set(id, `It gave ${gave}.`);
    else if (role !== 'destination')
      warnings.push(
        `"${id}" gives ${gave} on the recording, so its test differs from a real run. It may read a value that was masked as a secret.`,
      );
  }
  for (const [id, message] of replayed.errors)
    throw new PenstockError(`Nothing was saved, as "${id}" does not run the same on its masked recording. ${message}`);
  await writeRecording(folder, { head, sources, expected });
  return { report, recording: { ...summaryOfRecording(folder, { head, sources, expected }), warnings } };
}
