import { PenstockError } from '@penstock/model';
import { type Cells, literal, spelledRows } from '@penstock/tables';
import type { Filled } from '../database/intake.ts';
import { namesOf } from '../database/names.ts';
import type { Server } from './tables.ts';

/** In characters. */
const STATEMENT_LENGTH = 1 << 20;
/** The warnings that tell of a value that was changed. */
const CHANGED_VALUE = [1264, 1265, 1292, 1300, 1366];

const doubled = (text: string, sign: string): string => `replace(${text}, ${literal(sign)}, ${literal(sign + sign)})`;
/** The session has UTF-8 and backslash escapes, under which only these two characters are special. */
const quoted = (text: string): string => `chr(39) || ${doubled(doubled(text, '\\'), "'")} || chr(39)`;

/** DuckDB's SQL for the cell as MySQL reads it. */
function literalOf(cell: string, { column: { capacity } }: Filled): string {
  if (capacity.kind === 'bytes') return `'unhex(' || ${quoted(cell)} || ')'`;
  if (capacity.kind === 'timestamp') return quoted(`replace(replace(${cell}, 'T', ' '), 'Z', '')`);
  // A BIT would take a text for its bytes.
  return capacity.kind === 'integer' ? `${cell}::HUGEINT::VARCHAR` : quoted(cell);
}

/** By INSERT, since LOAD DATA LOCAL ignores strict mode and skips repeated keys. */
export async function fill({ client }: Server, table: string, columns: Filled[], cells: Cells): Promise<void> {
  const start = `INSERT INTO ${table} (${namesOf(columns.map(({ column }) => column))}) VALUES `;
  const most = Number(await client.value('SELECT @@max_allowed_packet'));
  const send = async (statement: string): Promise<void> => {
    // The server would only hang up.
    if (Buffer.byteLength(statement) >= most) {
      throw new PenstockError(
        `A row is too long for the server's max_allowed_packet of ${most} bytes. Nothing was loaded. Raise that, or leave the long values out with a sql node.`,
      );
    }
    if (!(await client.run(statement)).warningStatus) return;
    const changed = (await client.rows('SHOW WARNINGS')).find(([, code]) => CHANGED_VALUE.includes(Number(code)));
    if (changed) throw new PenstockError(`MySQL would change a value: ${changed[2]}. Nothing was loaded.`);
  };
  const tupleOf = (names: string[]): string => {
    const values = columns.map((each, place) => `coalesce(${literalOf(names[place] ?? '', each)}, 'NULL')`);
    return `concat('(', concat_ws(',', ${values.join(', ')}), ')')`;
  };
  const pending: string[] = [];
  let length = 0;
  let sending = Promise.resolve();
  for await (const tuples of spelledRows(cells, tupleOf, client.signal)) {
    for (const tuple of tuples) {
      if (length > 0 && length + tuple.length > Math.min(STATEMENT_LENGTH, most / 4)) {
        // The next statement is made while the server works on this one.
        const statement = start + pending.splice(0).join();
        await sending;
        sending = send(statement);
        sending.catch(() => {});
        length = 0;
      }
      pending.push(tuple);
      length += tuple.length + 1;
    }
  }
  await sending;
  if (length > 0) await send(start + pending.join());
}
