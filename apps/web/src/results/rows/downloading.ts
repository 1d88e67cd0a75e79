import { isActive, parseJson, plural, type RunReport } from '@penstock/model';
import { DOWNLOAD_HEADERS, type RouteInput, type View } from '@penstock/model/api';
import { api, apiDownload } from '../../api/client.ts';
import { previewAllRows, type Shown } from '../../runs/shown.ts';
import { receive } from '../../runs/store.ts';
import { ask, download, toast, toastError } from '../../ui/index.ts';
import { plainMessage } from '../../wording/reword.ts';
import { viewOver } from '../grid/view.ts';

type Address = RouteInput<'downloadRows'>;
export type Format = NonNullable<NonNullable<Address['query']>['format']>;

export interface Choice {
  format: Format;
  view: View;
}

const WAIT_SECONDS = 30;

async function withAllRows(shown: Shown): Promise<RunReport | undefined> {
  let run = await previewAllRows(shown);
  while (run && isActive(run)) run = await api('getRun', { params: { run: run.id }, query: { wait: WAIT_SECONDS } });
  if (run) receive(run);
  return run;
}

/** Saves the file, and says wherever it differs from the rows. */
async function save(address: Address, name: string, done: string): Promise<void> {
  const { file, headers } = await apiDownload('downloadRows', address);
  download(file, name);
  const escaped = Number(headers.get(DOWNLOAD_HEADERS.escaped));
  const warnings = parseJson(decodeURIComponent(headers.get(DOWNLOAD_HEADERS.warnings) ?? '[]')) as string[];
  const unmarked = { ...address, query: { ...address.query, escapeFormulas: false } };
  const notes = warnings.map((warning) => plainMessage(warning));
  if (escaped > 0) notes.push(`${plural(escaped, 'cell')} got a ' in front, so that a spreadsheet runs no formula.`);
  const action = {
    label: 'Download unmarked',
    onSelect: () => save(unmarked, name, `Downloaded ${name} with no cell marked.`).catch(toastError),
  };
  toast([done, ...notes].join(' '), {
    tone: notes.length > 0 ? 'warning' : 'success',
    action: escaped > 0 ? action : undefined,
  });
}

/** A file outlives every badge beside it, so the rest of a cut table is fetched first, and a gap is asked about. */
export async function downloadRows(shown: Shown, choice: Choice, renews = shown.report.cut): Promise<void> {
  const node = renews ? shown.id : shown.report.id;
  const run = renews ? await withAllRows(shown) : shown.run;
  if (!run || (renews && run.status === 'cancelled')) return;
  const report = run.nodes.find(({ id }) => id === node);
  if (!report?.columns || report.cut) {
    toast(`Nothing was downloaded, as ${node} did not get all of its rows.`, { tone: 'danger' });
    return;
  }
  const gap = report.incomplete && plainMessage(report.incomplete, shown.node);
  if (gap && !(await ask({ title: 'Download an incomplete table?', message: gap, action: 'Download what came' })))
    return;
  const { format } = choice;
  const view = viewOver(report.columns, choice.view);
  const isFiltered = view.search !== undefined || view.filters !== undefined;
  const name = `${shown.id}${isFiltered ? '-filtered' : ''}${gap ? '-incomplete' : ''}.${format}`;
  const done = `Downloaded ${name}${isFiltered ? '' : `, with ${plural(report.rows, 'row')}`}.`;
  await save({ params: { run: run.id, node }, query: { ...view, format } }, name, done);
}
