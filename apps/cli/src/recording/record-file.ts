import { connectors } from '@penstock/connectors/node';
import { recordingFolder, recordModel } from '@penstock/engine';
import { plural } from '@penstock/model';
import { modelIdentity } from '@penstock/workspace';
import { EXIT } from '../exit-codes.ts';
import { printNote } from '../output.ts';
import { openModel } from '../run/open-model.ts';
import { openProgress } from '../run/progress.ts';
import type { RunOptions } from '../run/run-file.ts';
import { untilSignalled } from '../run/signals.ts';
import { summaryOf } from '../run/wording.ts';

export type RecordOptions = Pick<RunOptions, 'workspace' | 'files' | 'env' | 'param'>;

export async function recordFile(file: string, options: RecordOptions): Promise<void> {
  const { workspace, files: filesDir, env: environment } = options;
  const { document, connections, params } = await openModel(file, options);
  const progress = await openProgress();
  const { report, recording } = await untilSignalled((signal) =>
    recordModel(connectors, {
      ...{ workspace, filesDir, environment, document, connections, params, signal },
      identity: modelIdentity(workspace, file, document),
      trigger: 'command',
      folder: recordingFolder(file),
      onReport: progress.show,
    }),
  ).finally(progress.end);
  if (!recording) {
    printNote(`${summaryOf(report)} Nothing was recorded.`);
    process.exitCode = EXIT.failed;
    return;
  }
  for (const warning of recording.warnings ?? []) printNote(`warning: ${warning}`);
  printNote(
    `Recorded ${plural(recording.nodes, 'node')} and ${plural(recording.rows, 'row')} in ${recording.folder}${report.status === 'done' ? '' : ', with gaps'}. It holds real rows, with only their secrets masked: check them before you commit it.`,
  );
  process.exitCode = report.status === 'done' ? EXIT.done : EXIT.partial;
}
