import { catalog } from '@penstock/connectors';
import {
  describeMark,
  fingerprints,
  formatBytes,
  formatCount,
  formatDuration,
  isActive,
  type NodeReport,
  plural,
  type RunReport,
  refusedRows,
} from '@penstock/model';
import { Message } from '../../messages/Message.tsx';
import { useRunningDocument } from '../../navigation/environment.ts';
import { showTab } from '../../runs/store.ts';
import { VerdictBadge } from '../../runs/VerdictBadge.tsx';
import { nodeVerdict } from '../../runs/words.ts';
import type { Tone } from '../../ui/index.ts';
import { errorText } from '../../wording/errors.ts';
import { FixButtons } from '../FixButtons.tsx';
import { LoadNotice } from '../LoadNotice.tsx';
import { describeWait } from '../NodeState.tsx';
import { PlanNotice } from '../PlanNotice.tsx';
import { RowsInDoubt } from './RowsInDoubt.tsx';
import { shownParams } from './resuming.tsx';

function notesOf(run: RunReport, node: NodeReport): [Tone, string][] {
  const notes: [Tone, string | false | undefined][] = [
    ['danger', node.error && errorText(node.error)],
    ['warning', node.incomplete && `Incomplete: ${node.incomplete}`],
    ['warning', refusedRows(node) > 0 && `${plural(node.failedRows, 'row')} failed.`],
    // Where it is known which they are, a warning names them.
    [
      'warning',
      node.doubtfulRows > 0 &&
        !node.doubts &&
        `In doubt, as the server may or may not have acted: ${plural(node.doubtfulRows, catalog.find(node)?.role === 'source' ? 'request' : 'row')}.`,
    ],
    ...node.warnings.map((warning): [Tone, string] => ['warning', warning]),
    ['neutral', node.waiting && isActive(run) && describeWait(node.waiting)],
    ['neutral', node.skipped],
    ['neutral', node.status === 'done' && node.rows === 0 && node.mark && describeMark(node.mark)],
    ['neutral', !node.incomplete && node.proof && `Proof: ${node.proof}`],
    [
      'neutral',
      (node.pages > 1 || !node.proof) &&
        node.pagingEnd &&
        `Paging ended after ${plural(node.pages, 'page')}: ${node.pagingEnd}`,
    ],
    ['neutral', node.file && `Wrote ${node.fileCount ? plural(node.fileCount, 'file') : node.file}.`],
  ];
  return notes.flatMap(([tone, text]) => (text ? [[tone, text]] : []));
}

/** A fix is for the settings that the node ran with. */
function Fixes({ run, node }: { run: RunReport; node: NodeReport }) {
  const document = useRunningDocument();
  const isUnchanged =
    fingerprints(document, catalog, { ...document.params, ...shownParams(run) }).get(node.id) === node.fingerprint;
  if (!isUnchanged) return null;
  return (
    <div className="row report-fixes">
      <FixButtons nodeId={node.id} fixes={node.fixes} size="small" />
    </div>
  );
}

export function NodeLines({ run, node }: { run: RunReport; node: NodeReport }) {
  const total = node.expectedRows === node.rows ? undefined : (node.expectedRows ?? node.statedTotal);
  const rows = formatCount(node.rows) + (total === undefined ? '' : ` of ${formatCount(total)}`);
  const notes = notesOf(run, node);
  const link = (tab: 'rows' | 'requests', text: string) => (
    <button
      type="button"
      className="link"
      aria-label={`${text}: show the ${tab} of ${node.id}`}
      onClick={() => showTab(tab, { pastRun: run, shownNode: node.id })}
    >
      {text}
    </button>
  );
  return (
    <tbody>
      <tr>
        <th scope="row">{node.id}</th>
        <td>
          <VerdictBadge verdict={nodeVerdict(node)} />
        </td>
        <td className="number">{node.columns ? link('rows', rows) : rows}</td>
        <td className="number">{node.requests > 0 ? link('requests', formatCount(node.requests)) : '–'}</td>
        <td className="number">{node.retries > 0 ? formatCount(node.retries) : '–'}</td>
        <td className="number">{node.bytes > 0 ? formatBytes(node.bytes) : '–'}</td>
        <td className="number">{node.milliseconds > 0 ? formatDuration(node.milliseconds) : '–'}</td>
      </tr>
      {(notes.length > 0 || node.plan || node.load) && (
        <tr>
          <td colSpan={7} className="run-notes">
            <PlanNotice report={node} />
            <LoadNotice report={node} />
            {notes.map(([tone, text]) => (
              <p key={text} data-tone={tone}>
                <Message text={text} nodeId={node.id} />
              </p>
            ))}
            {node.doubts && <RowsInDoubt run={run} node={node} />}
            {node.fixes && <Fixes run={run} node={node} />}
          </td>
        </tr>
      )}
    </tbody>
  );
}
