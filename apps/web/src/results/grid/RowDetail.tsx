import { type Column, formatCount, stringifyJson } from '@penstock/model';
import { ArrowLeftRight, Copy, X } from 'lucide-react';
import { Button, copyText, EmptyState, IconButton } from '../../ui/index.ts';
import { JsonTree } from '../tree/JsonTree.tsx';
import { cellOf } from './cells.tsx';
import type { GridRow } from './table.ts';

interface RowDetailProps {
  row: GridRow | undefined;
  columns: Column[];
  /** The column to open and scroll to. */
  column: string | undefined;
  onRequest: ((index: number) => void) | undefined;
  onClose(): void;
}

/** One row in full, with its nested values as a tree. */
export function RowDetail({ row, columns, column, onRequest, onClose }: RowDetailProps) {
  return (
    <section className="row-detail" aria-label="Row" onKeyDown={({ key }) => key === 'Escape' && onClose()}>
      <div className="pane-head">
        <h3 className="grow">Row {row && formatCount(row.index + 1)}</h3>
        {row && onRequest && (
          <Button size="small" variant="ghost" icon={ArrowLeftRight} onClick={() => onRequest(row.index)}>
            Show its request
          </Button>
        )}
        {row && (
          <IconButton
            size="small"
            icon={Copy}
            label="Copy the row as JSON"
            onClick={() => copyText(stringifyJson(row.values, 2), 'Copied the row.')}
          />
        )}
        <IconButton size="small" icon={X} label="Close the row" onClick={onClose} />
      </div>
      {row ? (
        <JsonTree
          key={column}
          label="Values of the row"
          roots={columns.map(({ name }) => [[name], cellOf(row.values, name)])}
          startsOpen={(path) => path[0] === column && path.length <= 2 && !Number(path[1])}
          startAt={column === undefined ? undefined : [column]}
        />
      ) : (
        <EmptyState busy title="Loading the row…" />
      )}
    </section>
  );
}
