import { formatCount, type NodeReport, plural, type RunReport } from '@penstock/model';
import { useQueries } from '@tanstack/react-query';
import { apiQuery } from '../../api/queries.ts';
import { CellValue, cellOf } from '../grid/cells.tsx';

const SHOWN_ROWS = 20;
const SHOWN_COLUMNS = 8;

/** The node whose table has the rows at the places that `doubts` gives. One that stopped has no table of its own. */
function holderOf(run: RunReport, node: NodeReport): NodeReport | undefined {
  if (node.columns) return node;
  const input = node.doubts?.input;
  // An exporter may be given only those rows of a table that it lacks, which then stand elsewhere.
  return run.nodes.find(({ id, rows, columns }) => columns && id === input?.node && rows === input.rows);
}

function firstWindows(ranges: [number, number][], rowCount: number): { offset: number; limit: number }[] {
  let room = SHOWN_ROWS;
  return ranges.flatMap(([offset, count]) => {
    const limit = Math.min(count, room, rowCount - offset);
    if (limit <= 0) return [];
    room -= limit;
    return [{ offset, limit }];
  });
}

/** The first of an exporter's rows in doubt, to look for on the server. */
export function RowsInDoubt({ run, node }: { run: RunReport; node: NodeReport }) {
  const holder = holderOf(run, node);
  const params = { run: run.id, node: holder?.id ?? '' };
  const windows = useQueries({
    queries: firstWindows(node.doubts?.rows ?? [], holder?.rows ?? 0).map((query) =>
      apiQuery('getRows', { params, query }, run.attempts),
    ),
  });
  const rows = windows.flatMap(
    ({ data }) => data?.rows.map((row, at) => ({ row, place: data.indexes[at] ?? 0 })) ?? [],
  );
  if (rows.length === 0) return null;
  const isAdded = (name: string) => holder === node && /^_(status|response|error|remote)$/.test(name);
  const columns = holder?.columns?.filter(({ name }) => !isAdded(name)).slice(0, SHOWN_COLUMNS) ?? [];
  return (
    <table className="plain-table report-rows" aria-label={`Rows in doubt of ${node.id}`}>
      {node.doubtfulRows > rows.length && (
        <caption className="muted">and {plural(node.doubtfulRows - rows.length, 'more row')}</caption>
      )}
      <thead>
        <tr>
          <th>Row</th>
          {columns.map(({ name }) => (
            <th key={name}>{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ row, place }) => (
          <tr key={place}>
            <td className="muted">{formatCount(place + 1)}</td>
            {columns.map((column) => (
              <td key={column.name}>
                <CellValue value={cellOf(row, column.name)} column={column} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
