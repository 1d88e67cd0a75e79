import { describeColumns, describeRows, type NodeReport, type TableLoad } from '@penstock/model';
import type { ReactNode } from 'react';
import { Notice } from '../ui/index.ts';

function TableLine({ table, isPlan }: { table: TableLoad; isPlan: boolean }) {
  const columns = describeColumns(table);
  const line = (
    <>
      <span className="mono">{table.table}</span>: {describeRows(table, isPlan)}
      {columns && <span className="muted">; {columns}</span>}
    </>
  );
  if (!table.isNew) return <li>{line}</li>;
  return (
    <li>
      <details>
        <summary>{line}</summary>
        <span className="mono muted">{table.columns.map(({ name, type }) => `${name} ${type}`).join(', ')}</span>
      </details>
    </li>
  );
}

/** What a database exporter did to each table, or in a preview would do. */
export function LoadNotice({ report: { load, held, cut }, fixes }: { report: NodeReport; fixes?: ReactNode }) {
  if (!load?.length) return null;
  return (
    <div className="node-notices">
      <Notice actions={fixes}>
        {held && `What a run would do${cut ? ' with these first rows' : ''}:`}
        <ul className="load-tables" aria-label="Tables">
          {load.map((table) => (
            <TableLine key={table.table} table={table} isPlan={held === true} />
          ))}
        </ul>
      </Notice>
    </div>
  );
}
