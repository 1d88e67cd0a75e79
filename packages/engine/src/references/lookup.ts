import {
  canonicalJson,
  fill,
  formatReference,
  type Json,
  type JsonObject,
  PenstockError,
  quoteList,
  type Reference,
  type Resolve,
  shorten,
  stringifyJson,
  textOf,
  valueAt,
} from '@penstock/model';
import type { Input } from '../run/context.ts';
import { columnFor, rowsOf } from './rows.ts';

export function unknownColumn(
  { pipe, table }: Input,
  attribute: string,
  use = formatReference({ source: pipe.name, attribute }),
): PenstockError {
  const columns = quoteList(table.columns.map(({ name }) => name));
  return new PenstockError(
    `${use} reads "${attribute}", but pipe "${pipe.name}" has no such column. Its columns: ${columns}.`,
  );
}

/** For each attribute, up to two of its distinct values: one is the answer, and a second shows that there is none. */
type Found = Map<string, Json[]>;

/** The values that one lookup pipe supplies, indexed by its match. */
export class Lookup {
  private readonly byKey = new Map<string, Found>();
  private readonly match: [column: string, template: string][];
  private readonly present = new Set<string>();

  private constructor(private readonly input: Input) {
    this.match = Object.entries(input.pipe.match ?? {});
  }

  static async load(input: Input, attributes: string[], signal: AbortSignal): Promise<Lookup> {
    const lookup = new Lookup(input);
    const wanted = [...attributes, ...lookup.match.map(([column]) => column)];
    const columns = [...new Set(wanted.flatMap((attribute) => columnFor(input.table, attribute) ?? []))];
    if (columns.length > 0)
      for await (const row of rowsOf(input.table, { columns, signal })) lookup.add(row, attributes);
    return lookup;
  }

  /** `resolve` gives the driving row's values for the match. */
  find(reference: Reference, resolve: Resolve): Json {
    const { pipe, table } = this.input;
    const { attribute } = reference;
    const fail = (cause: string): PenstockError =>
      new PenstockError(
        `${formatReference(reference)} needs one value of "${attribute}", but lookup pipe "${pipe.name}" ${cause}`,
      );
    if (table.rowCount === 0) throw fail(`has no rows. Check the node "${pipe.from}".`);
    if (!this.present.has(attribute)) throw unknownColumn(this.input, attribute);
    const wanted = this.match.map(([column, template]) => {
      if (columnFor(table, column) === undefined) throw unknownColumn(this.input, column, 'The match');
      return fill(template, (part) => {
        const value = resolve(part);
        if (value === null) throw fail(`cannot be matched, as ${formatReference(part)} is null.`);
        return textOf(value);
      });
    });
    const [value, second] = this.byKey.get(JSON.stringify(wanted))?.get(attribute) ?? [];
    if (value !== undefined && second === undefined) return value;
    const where = this.match
      .map(([column], index) => `${column} = "${shorten(wanted[index] ?? '', 80)}"`)
      .join(' and ');
    if (value === undefined) throw fail(`has no row where ${where}. Add one, or change the pipe's match.`);
    const examples = [value, second].map((example) => shorten(stringifyJson(example), 40)).join(', ');
    throw fail(`gives several${where && ` where ${where}`}: ${examples}…. Set a match on the pipe that leaves one.`);
  }

  private add(row: JsonObject, attributes: string[]): void {
    const keyValues = this.match.map(([column]) => valueAt(row, column) ?? null);
    const key = JSON.stringify(keyValues.map((value) => (value === null ? null : textOf(value))));
    const found: Found = this.byKey.get(key) ?? new Map();
    this.byKey.set(key, found);
    for (const attribute of attributes) {
      const value = valueAt(row, attribute);
      if (value !== undefined) this.present.add(attribute);
      const values = found.get(attribute) ?? [];
      const isNew =
        values.length === 0 || (values.length === 1 && canonicalJson(values[0]) !== canonicalJson(value ?? null));
      if (isNew) found.set(attribute, [...values, value ?? null]);
    }
  }
}
