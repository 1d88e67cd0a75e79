import { anyOf, type Cells, spelledRows } from '@penstock/tables';
import type { Filled } from '../database/intake.ts';
import { namesOf } from '../database/names.ts';
import type { Call } from './process.ts';
import type { Binding } from './values.ts';

const CONVERSIONS: Record<Binding, (value: string) => string> = {
  text: (value) => `CAST(${value} AS TEXT)`,
  number: (value) => `iif(typeof(${value}) = 'blob', penstock_tiny(${value}), ${value})`,
  mixed: (value) =>
    `iif(typeof(${value}) = 'text' AND ${value} LIKE '"%', ${value} ->> '$', ${CONVERSIONS.number(value)})`,
  bytes: (value) => value,
};

function bindingOf({ column: { capacity }, input }: Filled): Binding {
  if (capacity.kind === 'any' && !capacity.readsNumbers && input.type === 'json') return 'mixed';
  if (capacity.kind === 'any')
    return ['integer', 'decimal', 'float', 'boolean'].includes(input.type) ? 'number' : 'text';
  if (capacity.kind === 'bytes') return 'bytes';
  return ['integer', 'decimal', 'float', 'number', 'boolean'].includes(capacity.kind) ? 'number' : 'text';
}

/** The library binds a short number just as SQLite should have it, and as text it would take several times as long to parse. */
function asJson(cell: string, filled: Filled): string {
  const text = `coalesce(to_json(${cell})::VARCHAR, 'null')`;
  const isNumber = bindingOf(filled) === 'number' && ['integer', 'decimal', 'boolean'].includes(filled.input.type);
  const isLong = anyOf([`strlen(${cell}) > 9`, `contains(lower(${cell}), 'e')`]);
  return isNumber ? `CASE WHEN NOT ${isLong} THEN ${cell} ELSE ${text} END` : text;
}

/** `insert` is the statement up to its list of columns. */
export async function fill(call: Call, insert: string, columns: Filled[], cells: Cells, signal?: AbortSignal) {
  const bindings = columns.map(bindingOf);
  const values = bindings.map((binding, place) => CONVERSIONS[binding](`column${place + 1}`));
  const start = `${insert} (${namesOf(columns.map(({ column }) => column))}) SELECT ${values.join(', ')} FROM`;
  const spell = (names: string[]) =>
    `concat_ws(',', ${columns.map((each, place) => asJson(names[place] ?? '', each)).join(', ')})`;
  let filling = Promise.resolve();
  try {
    for await (const rows of spelledRows(cells, spell, signal)) {
      // The next rows are made while SQLite's process works on these.
      const texts = `[${rows.join()}]`;
      await filling;
      filling = call('fill', { start, bindings, texts });
      filling.catch(() => {});
    }
  } finally {
    await filling;
  }
}
