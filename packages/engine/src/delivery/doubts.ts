import path from 'node:path';
import { type NodeReport, plural, quoteList, type RunReport } from '@penstock/model';
import { placesIn, type Ranges, sizeOf, type Vanished } from '@penstock/tables';
import { listFolder, MarkStore, runNumberOf } from '@penstock/workspace';
import { listOf, rangesOf } from './ranges.ts';
import { latestSheet, outcomesOf, type StoredSheet } from './sheets.ts';

const MOST_RANGES = 100;

/** Counts the rows in doubt, and gives their places, so that a front end can show them. */
export function noteDoubts(report: NodeReport, rows: Ranges, input = report.doubts?.input): void {
  report.doubtfulRows = sizeOf(rows);
  report.doubts = { rows: rows.slice(0, MOST_RANGES), input };
}

export const doubtWarning = (rows: Ranges): string =>
  `In doubt, as the receiver may or may not have acted: ${listOf(rows)} of the input.`;

/** The sheet that a node was last writing in this run. */
async function sheetOf(workspace: string, run: RunReport, nodeId: string): Promise<StoredSheet | undefined> {
  const store = new MarkStore(workspace);
  const sheets: StoredSheet[] = [];
  for (const { id } of (await store.read(run.model)).destinations.filter((state) => state.nodeId === nodeId)) {
    const folder = path.join(store.deliveriesFolder(run.model), id);
    for (const name of (await listFolder(folder)).filter((name) => !name.startsWith('seen-'))) {
      const sheet = await latestSheet(path.join(folder, name));
      if (sheet?.runs.at(-1) === runNumberOf(run.id)) sheets.push(sheet);
    }
  }
  return sheets.sort((a, b) => b.attempt - a.attempt)[0];
}

/** The report of a run whose process died before it could name its rows in doubt. Its journals have them. */
export async function withDoubtsOfDeadRun(workspace: string, stored: RunReport): Promise<RunReport> {
  const nodes = stored.nodes.map((node) => ({ ...node }));
  for (const node of nodes.filter(({ status, doubts }) => status === 'running' && doubts)) {
    const sheet = await sheetOf(workspace, stored, node.id);
    if (!sheet) continue;
    const places = new Set(placesIn(node.doubts?.rows ?? []));
    const unlisted = node.doubtfulRows - places.size;
    for await (const { first, count, state } of outcomesOf(sheet))
      for (const place of placesIn([[first, count]])) places[state === 'unknown' ? 'add' : 'delete'](place);
    const rows = rangesOf([...places].sort((a, b) => a - b));
    noteDoubts(node, rows);
    node.doubtfulRows += unlisted;
    if (rows.length > 0) node.warnings = [...new Set([...node.warnings, doubtWarning(rows)])];
  }
  return { ...stored, nodes };
}

export function warningsOf({ unsent, inDoubt }: Vanished): string[] {
  const told = ({ count, keys }: Vanished['unsent'], what: string): string[] => {
    const named = keys.length > 0 ? `: ${quoteList(keys)}${count > keys.length ? ' and more' : ''}` : '';
    return count > 0 ? [`The input no longer has ${plural(count, 'row')} ${what}${named}.`] : [];
  };
  return [...told(unsent, 'that had not been delivered'), ...told(inDoubt, 'in doubt, or not as before')];
}
