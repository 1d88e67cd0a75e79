import { rm } from 'node:fs/promises';
import { connectors } from '@penstock/connectors/node';
import { runModel, selectedNodes } from '@penstock/engine';
import {
  InvalidError,
  type JsonObject,
  type Model,
  PenstockError,
  paramFromText,
  quoteList,
  type RunReport,
  requireValidModel,
} from '@penstock/model';
import { openTable, rowTexts } from '@penstock/tables';
import { modelIdentity, RunStore } from '@penstock/workspace';
import { EXIT } from '../exit-codes.ts';
import { readModelSource } from '../model-source.ts';
import { hasReaderLeft, printNote, printOut } from '../output.ts';
import { openProgress } from './progress.ts';
import { summaryOf } from './wording.ts';

export interface RunOptions {
  workspace: string;
  files: string;
  print?: string;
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
  const { document, connections, notes = [] } = await readModelSource(file);
  const { model } = requireValidModel(document, connectors.catalog);
  const selected = selectedNodes(model, only);
  const ids = model.nodes.map(({ id }) => id).filter((id) => selected.has(id));
  if (print !== undefined && !ids.includes(print))
    throw new InvalidError(`There is no node "${print}" to print. The nodes of this run are ${quoteList(ids)}.`);
  const params = paramsFrom(options.param ?? [], model);
  for (const note of notes) printNote(`note: ${note}`);
  if ([...model.nodes, model.onFailure ?? {}].some((user) => 'connection' in user && user.connection === 'sample')) {
    await (await import('@penstock/server/sample')).provideSample(workspace);
  }

  const progress = await openProgress();
  const report = await untilSignalled((signal) =>
    runModel(connectors, {
      ...{ workspace, document, connections, params, only, full, resume, resend, restart, signal },
      identity: modelIdentity(workspace, file, document),
      filesDir: options.files,
      mode: options.dryRun ? 'dry-run' : 'run',
      trigger: 'command',
      runId: options.run,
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

function paramsFrom(pairs: string[], { params }: Model): JsonObject {
  const entries = pairs.map((pair) => {
    const [, name, text = ''] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (name === undefined) throw new InvalidError(`--param takes name=value, not "${pair}".`);
    return [name, paramFromText(text, params[name])];
  });
  return Object.fromEntries(entries);
}

/** The first Ctrl-C or SIGTERM winds the run down; with no listener left, a second ends the process. */
async function untilSignalled<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const forget = (): void => void process.off('SIGINT', stop).off('SIGTERM', stop);
  const stop = (name: NodeJS.Signals): void => {
    forget();
    controller.abort(name === 'SIGTERM' ? 'interrupt' : 'cancel');
  };
  process.on('SIGINT', stop).on('SIGTERM', stop);
  return work(controller.signal).finally(forget);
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
