import { type Column, NUMBER_LITERAL } from '@penstock/model';
import { loadTable, rowTexts, type Table } from '@penstock/tables';

export interface InputColumn extends Column {
  /** A timestamp with digits below the microsecond. */
  nanoseconds?: boolean;
  /** Text that is the Base64 of bytes. */
  bytes?: boolean;
  /** Numbers that were written otherwise, such as 1.10. */
  respelled?: boolean;
  /** Its name before a clash with another column gave it a suffix. */
  givenName?: string;
}

/** The table's columns as a database should see them. */
export async function inputColumns(table: Table, signal: AbortSignal | undefined): Promise<InputColumn[]> {
  const columns: InputColumn[] = [];
  for (const { name, type, nanoseconds, bytes, respelled, givenName } of (await loadTable(table)).columns) {
    // A table keeps numbers of over 38 digits as JSON, and a database may have room for them.
    const isNumeric = type === 'json' && (await holdsOnlyNumbers(table, name, signal));
    columns.push({ name, type: isNumeric ? 'decimal' : type, nanoseconds, bytes, respelled, givenName });
  }
  return columns;
}

async function holdsOnlyNumbers(table: Table, name: string, signal: AbortSignal | undefined): Promise<boolean> {
  const valueStart = `{${JSON.stringify(name)}:`.length;
  let found = false;
  for await (const rows of rowTexts(table, { columns: [name], signal })) {
    const values = rows.map((row) => row.slice(valueStart, -1)).filter((value) => value !== 'null');
    if (!values.every((value) => NUMBER_LITERAL.test(value))) return false;
    found ||= values.length > 0;
  }
  return found;
}
