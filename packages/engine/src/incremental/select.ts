import { rename } from 'node:fs/promises';
import path from 'node:path';
import {
  type IncrementalSource,
  type Json,
  type JsonObject,
  type Model,
  PenstockError,
  quoteList,
  valueAt,
} from '@penstock/model';
import { type Ranges, type Seen, seenRows, sizeOf, type Table, writeHashes } from '@penstock/tables';
import { type Mark, syncPath } from '@penstock/workspace';
import type { Destination } from '../delivery/destinations.ts';
import { rangesWhere } from '../delivery/ranges.ts';
import { keyOf } from '../delivery/row-key.ts';
import { columnFor, rowsOf } from '../references/rows.ts';
import type { NodeContext } from '../run/context.ts';
import { inheritedHash } from './inherited.ts';
import { compare, type Position, positionOrNone, type Scale } from './position.ts';
import { fieldColumn, keepKeysWhole } from './replaced-keys.ts';
import type { Scope, Standing } from './run-marks.ts';

/** In a source's folder: what `writeHashes` made of the rows that it fetched. */
export const HASHES = 'hashes.parquet';

/** What a source has for its destinations. Rows count in the table as it was fetched. */
export interface Collected {
  /** The rows that any of them lacks, which are the node's table. */
  kept: Ranges;
  destinations: Record<string, { rows: Ranges; marks: (Pick<Standing, 'mark' | 'formerId'> & { reached: Json })[] }>;
}

/** A stretch of a table's rows that share a mark. */
export interface Stretch {
  scope: Scope;
  rows: number;
}

export interface Selection {
  /** Clears the flag of each row that no destination lacks. */
  kept: Uint8Array;
  stretches: Stretch[];
  /** Columns that differ with every reply, and so say nothing about whether a row has changed. */
  incidental?: Set<string>;
  /** Where `timeField` made timestamps of numbers: how many of those units are a second. The mark is sent back in them. */
  unitsPerSecond?: number | undefined;
  /** The field came without an offset, so as a timestamp it only seems to be in UTC. */
  hasNoOffset?: boolean | undefined;
}

export const seenBy = ({ state, folder }: Destination, nodeId: string, { nodes }: Model): Seen => ({
  segments: state.seen.map(({ file, without }) => ({ file: path.join(folder, file), without })),
  otherNodes: nodes.map(({ id }) => id).filter((id) => id !== nodeId),
});

/** Whether a destination may lack a row, by its mark. One without a value cannot be placed, so only its content can tell. */
function admission({ run }: NodeContext, { mark, from }: Standing, scale: Scale, incidental: Set<string>) {
  const floors = [from, mark.inherits?.floor].flatMap((value) => positionOrNone(value, scale) ?? []);
  const seen = new Map<string, number>();
  const inherited = mark.inherits && run.destinations.inheritedMark(mark.inherits.key);
  for (const [content] of inherited?.seen ?? []) seen.set(content, (seen.get(content) ?? 0) + 1);
  return (position: Position | undefined, row: JsonObject): boolean => {
    if (position && floors.some((floor) => compare(position, floor) < 0)) return false;
    const content = seen.size > 0 ? inheritedHash(row, incidental) : '';
    const times = seen.get(content) ?? 0;
    if (times > 0) seen.set(content, times - 1);
    return times === 0;
  };
}

/** A cell that was made a timestamp, as the server had it. */
function asSent(cell: Json | undefined, { unitsPerSecond, hasNoOffset }: Selection): Json | undefined {
  if (typeof cell !== 'string') return cell;
  if (unitsPerSecond) return Date.parse(cell) / (1000 / unitsPerSecond);
  return hasNoOffset ? cell.replace(/Z$/, '') : cell;
}

/** Flags for each destination the rows that its marks admit, and finds the lowest and highest value of each scope. */
async function placeRows(
  context: NodeContext,
  table: Table,
  field: string,
  selection: Selection,
  destinations: Destination[],
) {
  const { kept, stretches, incidental = new Set() } = selection;
  const admitted = destinations.map(() => new Uint8Array(table.rowCount));
  const spans = new Map<
    Scope,
    { lowest?: Position; highest?: Position; hasRows?: boolean; scale: Scale; admits: ReturnType<typeof admission>[] }
  >();
  const turns = (function* () {
    for (const { scope, rows } of stretches) {
      const span = spans.get(scope) ?? {
        scale: scope.scale,
        admits: [...scope.standings.values()].map((one) => admission(context, one, scope.scale, incidental)),
      };
      spans.set(scope, span);
      for (let row = 0; row < rows; row++) yield span;
    }
  })();
  const inherits = stretches.some(({ scope }) => [...scope.standings.values()].some(({ mark }) => mark.inherits));
  const columns = inherits ? undefined : [columnFor(table, field) ?? field];
  let place = -1;
  for await (const row of rowsOf(table, { columns, signal: context.run.stop })) {
    const span = turns.next().value;
    if (!kept[++place] || !span) continue;
    span.hasRows = true;
    const position = positionOrNone(asSent(valueAt(row, field), selection), span.scale);
    if (position && (!span.highest || compare(position, span.highest) > 0)) span.highest = position;
    if (position && Number(position.order) > 0 && (!span.lowest || compare(position, span.lowest) < 0))
      span.lowest = position;
    for (const [index, admits] of span.admits.entries())
      if (admits(position, row)) admitted[index]?.fill(1, place, place + 1);
  }
  return { admitted, spans };
}

function* hashedStretches({ kept, stretches }: Selection): Generator<[number, number, string, string]> {
  let start = 0;
  for (const { scope, rows } of stretches) {
    for (const [from, count] of rangesWhere(kept.subarray(start, start + rows)))
      yield [start + from, count, scope.identity.stream, scope.identity.key];
    start += rows;
  }
}

/** Leaves only the rows of a table that some destination lacks, and works out where each one's marks will stand. */
export async function selectNew(
  context: NodeContext,
  table: Table,
  source: IncrementalSource,
  selection: Selection,
): Promise<Collected> {
  const { run, io, report, folder } = context;
  const { kept, incidental = new Set() } = selection;
  const field = fieldColumn(source);
  const column = columnFor(table, field);
  if (table.rowCount > 0 && column === undefined) {
    throw new PenstockError(
      `The rows have no column "${field}" to keep a mark of. Set incremental.field to one of ${quoteList(table.columns.map(({ name }) => name))}.`,
      { field: 'incremental' },
    );
  }
  const destinations = run.destinations.fedBy(source.id);
  const { admitted, spans } = await placeRows(context, table, field, selection, destinations);
  const fetched = kept.slice();
  if (column !== undefined && table.rowCount > 0) {
    const hashes = path.join(io.scratchDir, HASHES);
    const hashing = {
      stretches: hashedStretches(selection),
      ignored: [...incidental],
      key: keyOf(context, table),
      field: column,
    };
    await writeHashes(table, hashes, hashing, io);
    kept.fill(0);
    for (const [index, destination] of destinations.entries()) {
      const lacked = admitted[index] ?? new Uint8Array();
      const seen = await seenRows(hashes, table.rowCount, seenBy(destination, source.id, run.model), run.stop);
      for (let place = 0; place < seen.length; place++) if (seen[place]) lacked[place] = 0;
      await keepKeysWhole(context, source, destination, { table, fetched, lacked });
      for (let place = 0; place < lacked.length; place++) if (lacked[place]) kept[place] = 1;
    }
    await syncPath(hashes);
    run.lease.check();
    await rename(hashes, path.join(folder, HASHES));
  }

  const scopes = run.marks.scopesOf(source.id);
  const reachedBy = (scope: Scope, { value }: Mark): Json => {
    const { highest, lowest } = spans.get(scope) ?? {};
    const { scale } = scope;
    const known = positionOrNone(value, scale);
    const reached =
      highest && scale.notAfter(highest, run.startedAt, isTime(source, selection) ? (known ?? lowest) : undefined);
    const isPastStart = reached && (scope.from === null || compare(reached, scale.positionOf(scope.from)) >= 0);
    return isPastStart && (!known || compare(reached, known) > 0) ? reached.value : value;
  };
  const collected = destinations.map((destination, index) => {
    const marks = scopes.flatMap((scope) => {
      const standing = scope.standings.get(destination);
      if (!standing || (standing.mark.value === null && !standing.mark.inherits && !spans.get(scope)?.hasRows))
        return [];
      const mark = { ...standing.mark, scope: run.secrets.redact(standing.mark.scope) };
      return { mark, formerId: standing.formerId, reached: reachedBy(scope, mark) };
    });
    return [destination.state.id, { rows: rangesWhere(admitted[index] ?? []), marks }];
  });
  const oldRows = sizeOf(rangesWhere(fetched)) - sizeOf(rangesWhere(kept));
  const isMarked = scopes.some(({ standings }) => [...standings.values()].some(({ mark }) => mark.value !== null));
  if (isMarked || oldRows > 0) report.mark = { value: run.marks.valueFor(source.id), oldRows };
  return { kept: rangesWhere(kept), destinations: Object.fromEntries(collected) };
}

const TIME_NAME = /(^|[-_. ]|[a-z](?=[A-Z]))(at|At|on|On|ts)$|time|date|stamp|epoch|modified|updated|created|changed/;

/** Whether numbers in the field stand for times. A large id is none. */
function isTime({ incremental: { field } }: IncrementalSource, { unitsPerSecond }: Selection): boolean {
  const isId = /(^|[-_.])id$|[a-z]I[dD]$/.test(field);
  return unitsPerSecond !== undefined || (!isId && (TIME_NAME.test(field) || TIME_NAME.test(field.toLowerCase())));
}
