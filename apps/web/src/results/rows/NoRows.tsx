import { describeMark, upstreamOf } from '@penstock/model';
import { Table2 } from 'lucide-react';
import { useDocument } from '../../document/store.ts';
import { Message } from '../../messages/Message.tsx';
import type { Shown } from '../../runs/shown.ts';
import { preview, showTab } from '../../runs/store.ts';
import { Button, EmptyState } from '../../ui/index.ts';

/** Why a table is empty, where that is known. */
export function NoRows({ shown: { id, run, report, node }, hasRequests }: { shown: Shown; hasRequests: boolean }) {
  const pipes = useDocument(({ document }) => document.pipes) ?? [];
  const carrying = pipes.filter(({ kind }) => kind !== 'after');
  const feeding = upstreamOf(id, carrying).add(report.id);
  const source = run.nodes.find((other) => feeding.has(other.id) && other.mark && other.rows === 0);
  const actions = (
    <>
      {source && node && <Button onClick={() => preview(id, { full: true })}>Preview in full</Button>}
      {hasRequests && <Button onClick={() => showTab('requests')}>See the requests</Button>}
    </>
  );
  return (
    <EmptyState icon={Table2} title={source ? `No new rows in ${source.id}` : 'No rows'} actions={actions}>
      {source?.mark ? (
        describeMark(source.mark)
      ) : (
        <Message text={report.skipped ?? `${report.id} ended without an error, and gave no rows.`} nodeId={id} />
      )}
    </EmptyState>
  );
}
