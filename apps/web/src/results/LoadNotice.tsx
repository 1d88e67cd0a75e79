import { describeColumns, formatCount, type NodeReport, type TableLoad } from '@penstock/model';
import type { ReactNode } from 'react';
import { Notice } from '../ui/index.ts';

const COUNTS = [
  ['added', 'Added', 'To add'],
  ['changed', 'Changed', 'To change'],
  ['deleted', 'Deleted', 'To delete'],
  ['unchanged', 'Unchanged', 'Unchanged'],
] as const;

function Columns({ table }: { table: TableLoad }) {
  const summary = describeColumns(table);
  if (!table.isNew) return summary ?? <span className="muted">as they are</span>;
  return (
    <details>
      <summary>{summary}</summary>
      {table.columns.map(({ name, type }) => (
        <div key={name}>
          <span className="mono">{name}</span> <span className="muted">{type}</span>
        </div>
      ))}
    </details>
  );
}

/** What a database exporter did to each table, or in a preview would do. */
export function LoadNotice({ report: { load, held, cut }, fixes }: { report: NodeReport; fixes?: ReactNode }) {
  if (!load?.length) return null;
  return (
    <div className="node-notices load-notice">
      <Notice actions={fixes}>
        {held && `What a run would do${cut ? ' with these first rows' : ''}. Nothing has been written.`}
        <table className="plain-table" aria-label={held ? 'What a run would do' : 'What was loaded'}>
          <thead>
            <tr>
              <th>Table</th>
              {COUNTS.map(([count, done, planned]) => (
                <th key={count} className="number">
                  {held ? planned : done}
                </th>
              ))}
              <th>Columns</th>
            </tr>
          </thead>
          <tbody>
            {load.map((table) => (
              <tr key={table.table}>
                <td className="mono">{table.table}</td>
                {COUNTS.map(([count]) => (
                  <td key={count} className={table[count] > 0 ? 'number' : 'number muted'}>
                    {formatCount(table[count])}
                  </td>
                ))}
                <td>
                  <Columns table={table} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </Notice>
    </div>
  );
}
