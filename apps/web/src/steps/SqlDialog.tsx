import { definitionOf, isOn, parseStep } from '@penstock/connectors';
import { Copy } from 'lucide-react';
import { useEffect } from 'react';
import { preview, useNodeResult } from '../runs/store.ts';
import { Button, copyText, Dialog, EmptyState, Notice } from '../ui/index.ts';
import { convertToSql } from './actions.ts';
import { previewSteps } from './previewing.ts';
import { useStepResults } from './reports.ts';

/** The steps as one query, which is known once they have been previewed. */
export function SqlDialog({ nodeId, onClose }: { nodeId: string; onClose(): void }) {
  const { drafts, current } = useStepResults(nodeId);
  const result = useNodeResult(nodeId);
  useEffect(() => previewSteps(nodeId), [nodeId]);
  const steps = drafts.flatMap((draft) => parseStep(draft) ?? []);
  const query = result?.stale ? undefined : result?.report.sql;
  const isStuck =
    steps.length < drafts.length || (result && !result.active && !result.stale && result.report.status !== 'done');
  // Types and columns are read off the rows, so there must be some.
  const lacksRows = current.some(({ missing }) => missing) || result?.report.rows === 0;
  const notes = [...new Set(steps.filter(isOn).flatMap((step) => definitionOf(step).inSql?.(step) ?? []))];
  const convert = () => {
    onClose();
    convertToSql(nodeId, query ?? '');
    void preview(nodeId);
  };
  return (
    <Dialog
      size="large"
      title={`The SQL of ${nodeId}`}
      description="One DuckDB query that gives the same rows as the steps."
      onClose={onClose}
      footer={
        <>
          <Button icon={Copy} disabled={!query} onClick={() => copyText(query ?? '', 'Copied the query.')}>
            Copy
          </Button>
          <Button disabled={!query || lacksRows} onClick={convert}>
            Convert to SQL
          </Button>
          <Button variant="primary" autoFocus onClick={onClose}>
            Keep the steps
          </Button>
        </>
      }
    >
      {query ? (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which the keyboard must be able to do
        <pre className="steps-sql" tabIndex={0}>
          {query}
        </pre>
      ) : isStuck ? (
        <EmptyState title="There is no query yet">
          It is made once all the steps are finished, and give rows.
        </EmptyState>
      ) : (
        <EmptyState busy title="Previewing the steps…" />
      )}
      {query && lacksRows && (
        <Notice tone="warning">
          This preview lacks rows or columns that the query is made from, so it cannot take the place of the steps.
        </Notice>
      )}
      {query && !lacksRows && (
        <Notice>
          Steps adapt to the rows of each run. A query keeps the types of these, and fails on a number that would not
          fit.
          {notes.map((note) => ` ${note}`)}
        </Notice>
      )}
    </Dialog>
  );
}
