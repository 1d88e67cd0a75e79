import {
  canonicalJson,
  computationOf,
  downstreamOf,
  type IncrementalSource,
  type Model,
  marksReadBy,
  nodesAbove,
  PenstockError,
  rowPipes,
  writeOf,
} from '@penstock/model';
import type { Table } from '@penstock/tables';
import type { Destination } from '../delivery/destinations.ts';
import { rowsOf } from '../references/rows.ts';
import type { NodeContext } from '../run/context.ts';

// A replace by key deletes all rows of each key that it gets. So where a new row shares its key, such as a day, with
// rows that were delivered before, those must go along with it. So must they where SQL sums up the rows of a key, and
// the sum takes the place of the stored one.

const OWN_ID = /^(_?id|uuid|guid)$/i;

export const fieldColumn = (source: IncrementalSource): string =>
  'timeField' in source && source.timeField === source.incremental.field ? 'time' : source.incremental.field;

/** The column of the source that reaches a node unchanged under this name. */
export function origin(column: string, nodeId: string, source: { id: string }, model: Model): string | undefined {
  const pipes = rowPipes(model);
  const fed = downstreamOf(source.id, pipes).add(source.id);
  const [pipe, other] = pipes.filter(({ from, to }) => to === nodeId && fed.has(from));
  const above = model.nodes.find(({ id }) => id === pipe?.from);
  if (!above || other) return undefined;
  if (above.id === source.id) return column;
  const { inputColumn } = model.catalog.of(above);
  const name = inputColumn ? inputColumn(above, column) : column;
  return name === undefined ? undefined : origin(name, above.id, source, model);
}

/** The key by which a destination replaces what it holds with what several rows of the source may make up. */
function replacedKey(
  source: IncrementalSource,
  { node, isIncremental }: Destination,
  model: Model,
): string[] | undefined {
  const write = isIncremental && node ? writeOf(node, model) : undefined;
  if (!node || !write?.key || write.effect === 'replace-keys') return write?.key;
  const fed = downstreamOf(source.id, rowPipes(model));
  const between = nodesAbove(node.id, model, rowPipes(model)).filter(({ id }) => fed.has(id));
  return between.some((other) => computationOf(other, model)?.aggregates) ? write.key : undefined;
}

/** Of a destination that replaces by key: the columns of the source that all rows of one key share. */
function sharedColumns(source: IncrementalSource, destination: Destination, model: Model): string[] | undefined {
  return replacedKey(source, destination, model)?.flatMap(
    (name) => origin(name, destination.node?.id ?? '', source, model) ?? [],
  );
}

const isSent = (source: IncrementalSource, model: Model): boolean =>
  source.incremental.param !== undefined ||
  source.incremental.newestFirst === true ||
  source.window !== undefined ||
  model.nodes.flatMap((each) => marksReadBy(each, model.catalog)).includes(source.id);

/** The columns among these that keep a key's rows from lying on both sides of the mark. */
function anchors(source: IncrementalSource, columns: string[]): string[] {
  const { key } = source;
  const hasKey = key !== undefined && key.length > 0 && key.every((name) => columns.includes(name));
  return columns.filter((name) => hasKey || name === fieldColumn(source) || (key === undefined && OWN_ID.test(name)));
}

/** Whether the server, if it were told the mark, might leave out rows of a key that is replaced. */
export function needsAllRows(source: IncrementalSource, destination: Destination, model: Model): boolean {
  const columns = sharedColumns(source, destination, model);
  return columns !== undefined && isSent(source, model) && anchors(source, columns).length === 0;
}

/** Adds to `lacked` the rows among `fetched` that may share a replaced key with one of them. */
export async function keepKeysWhole(
  { run, io }: NodeContext,
  source: IncrementalSource,
  destination: Destination,
  { table, fetched, lacked }: { table: Table; fetched: Uint8Array; lacked: Uint8Array },
): Promise<void> {
  const shared = sharedColumns(source, destination, run.model);
  if (!shared) return;
  const id = destination.node?.id;
  const columns = shared.filter((name) => table.columns.some((column) => column.name === name));
  if (needsAllRows(source, destination, run.model)) {
    io.warn(
      `The mark is not sent, and all rows are fetched: "${id}" replaces by a key that older rows may share. If each value of that key is one row here, name its column in this node's key, and pass it on unchanged or with carry.`,
    );
  } else if (isSent(source, run.model) && anchors(source, columns).length === 0) {
    throw new PenstockError(
      `"${id}" replaces by a key that these rows do not have, so it might drop rows that the mark leaves out. Give it another key, or remove incremental.param.`,
      { field: 'incremental' },
    );
  }
  const keysOf = async function* (): AsyncGenerator<[number, string]> {
    let place = 0;
    for await (const row of rowsOf(table, { columns, signal: run.stop })) yield [place++, canonicalJson(row)];
  };
  const replaced = new Set<string>();
  for await (const [place, key] of keysOf()) if (lacked[place]) replaced.add(key);
  for await (const [place, key] of keysOf()) if (fetched[place] && replaced.has(key)) lacked[place] = 1;
}
