import { rm } from 'node:fs/promises';
import { connectors } from '@penstock/connectors/node';
import { runModel, selectedNodes } from '@penstock/engine';
import { InvalidError, PenstockError, quoteList, type RunReport } from '@penstock/model';
import { openTable, rowTexts } from '@penstock/tables';
import { modelIdentity, RunStore } from '@penstock/workspace';
import { EXIT } from '../exit-codes.ts';
import { hasReaderLeft, printNote, printOut } from '../output.ts';
import { openModel } from './open-model.ts';
import { openProgress } from './progress.ts';
import { untilSignalled } from './signals.ts';
import { summaryOf } from './wording.ts';

export interface RunOptions {
  workspace: string;
  files: string;
  print?: string;
  env?: string;
  only?: string[];
  param?: string[];
  dryRun?: boolean;
  full?: boolean;
  resume?: boolean;
  resend?: boolean;
  restart?: boolean;
  run?: string;
}

export async function runFile(file: string, options: RunOptions): Promise<void> {
  const { workspace, print, only, full, resume, resend, restart } = options;
  const { document, connections, model, params } = await openModel(file, options);
  const selected = selectedNodes(model, only);
  const ids = model.nodes.map(({ id }) => id).filter((id) => selected.has(id));
  if (print !== undefined && !ids.includes(print))
    throw new InvalidError(`There is no node "${print}" to print. The nodes of this run are ${quoteList(ids)}.`);

  const progress = await openProgress();
  const report = await untilSignalled((signal) =>
    runModel(connectors, {
      ...{ workspace, document, connections, params, only, full, resume, resend, restart, signal },
      identity: modelIdentity(workspace, file, document),
      filesDir: options.files,
      mode: options.dryRun ? 'dry-run' : 'run',
      trigger: 'command',
      runId: options.run,
      environment: options.env,
      onReport: progress.show,
      // Inside the run, so that no mark moves past rows that were never printed.
      async beforeEnd(finished) {
        progress.show(finished);
        if (print !== undefined) await printRows(workspace, finished, print, signal);
        if (hasReaderLeft() && model.nodes.some((node) => 'incremental' in node && node.incremental)) {
          throw new PenstockError('The output was closed before all rows were printed, so no mark has moved.');
        }
      },
    }),
  ).finally(progress.end);
  printNote(summaryOf(report));
  await tidyUp(new RunStore(workspace), report);
  process.exitCode = report.status === 'done' || report.status === 'partial' ? EXIT[report.status] : EXIT.failed;
}

/** A dry run leaves nothing behind. After a real one, earlier runs with open rows are not to be forgotten. */
async function tidyUp(store: RunStore, report: RunReport): Promise<void> {
  if (report.mode !== 'run') return rm(store.folder(report.id), { recursive: true, force: true });
  const [open, ...more] = (await store.list(report.model)).filter(
    ({ id, unresolved }) => unresolved && id !== report.id,
  );
  if (!open) return;
  printNote(
    `warning: the run of ${open.startedAt}${more.length ? `, like ${more.length} before it,` : ''} still has rows to settle. Send them with --run ${open.id}${open.nodes.some((node) => node.doubtfulRows > 0 || node.withheldRows) ? ', adding --resend for those in doubt' : ''}, or give them up with "penstock runs --dismiss ${open.id}".`,
  );
}

async function printRows(workspace: string, report: RunReport, nodeId: string, signal: AbortSignal): Promise<void> {
  if (report.nodes.find(({ id }) => id === nodeId)?.status !== 'done') return;
  const table = await openTable(new RunStore(workspace).tableDir(report.id, nodeId));
  if (!table) return;
  for await (const texts of rowTexts(table)) {
    if (signal.aborted) throw new PenstockError('The run was stopped while its rows were being printed.');
    if (texts.length > 0) await printOut(`${texts.join('\n')}\n`);
    if (hasReaderLeft()) return;
  }
}
