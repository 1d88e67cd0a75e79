import {
  canonicalJson,
  type Difference,
  type ExpectedNode,
  isJsonObject,
  type Json,
  type JsonObject,
  type RecordedRequest,
} from '@penstock/model';
import { bytesOfBody } from './bodies.ts';

type Place = Pick<Difference, 'part' | 'row' | 'column'>;
type Value = Json | undefined;

const isSame = (a: Value, b: Value): boolean =>
  a === b || (a !== undefined && b !== undefined && canonicalJson(a) === canonicalJson(b));

function* unlessSame(place: Place, expected: Value, actual: Value): Generator<Difference> {
  const kind = expected === undefined ? 'added' : actual === undefined ? 'removed' : 'changed';
  if (!isSame(expected, actual)) yield { ...place, kind, expected, actual };
}

const entriesOf = (value: Json[] | JsonObject): Map<string, Json> => new Map(Object.entries(value));

/** `depth` says how far to go into nested values. */
function* cells(place: Place, expected: Value, actual: Value, depth: number): Generator<Difference> {
  const areLists = Array.isArray(expected) && Array.isArray(actual);
  if (depth === 0 || !(areLists || (isJsonObject(expected) && isJsonObject(actual))))
    return yield* unlessSame(place, expected, actual);
  const [before, now] = [entriesOf(expected), entriesOf(actual)];
  for (const name of new Set([...before.keys(), ...now.keys()])) {
    const column = place.column === undefined ? name : `${place.column}${areLists ? `[${name}]` : `.${name}`}`;
    yield* cells({ ...place, column }, before.get(name), now.get(name), depth - 1);
  }
}

/** Rows are paired in order. Where the counts differ, a row that the other side lacks is told as one, and shifts no others. */
function* rows(
  part: Place['part'],
  expected: JsonObject[],
  actual: JsonObject[],
  depth: number,
): Generator<Difference> {
  const [before, now] = [expected.map(canonicalJson), actual.map(canonicalJson)];
  const [lastBefore, lastNow] = [before, now].map((texts) => new Map(texts.map((text, index) => [text, index])));
  let [old, row] = [0, 0];
  while (old < before.length || row < now.length) {
    const surplus = now.length - row - (before.length - old);
    const comesLater = (text: string | undefined, last: Map<string, number> | undefined, from: number): boolean =>
      text === undefined || (last?.get(text) ?? -1) >= from;
    if (before[old] !== now[row] && surplus > 0 && comesLater(before[old], lastNow, row))
      yield { part, kind: 'added', row, actual: actual[row++] };
    else if (before[old] !== now[row] && surplus < 0 && comesLater(now[row], lastBefore, old))
      yield { part, kind: 'removed', row: old, expected: expected[old++] };
    else {
      if (before[old] !== now[row]) yield* cells({ part, row }, expected[old], actual[row], depth);
      old++;
      row++;
    }
  }
}

const requestRow = ({ method, url, headers = {}, body }: RecordedRequest): JsonObject => ({
  method,
  url,
  headers,
  ...(body && {
    body: 'json' in body ? body.json : 'lines' in body ? body.lines : bytesOfBody(body).toString('latin1'),
  }),
});

/** How a node's result differs from its recording, cell by cell. */
export function* differences(
  expected: ExpectedNode | undefined,
  actual: ExpectedNode | undefined,
): Generator<Difference> {
  yield* unlessSame({ part: 'node' }, expected?.status, actual?.status);
  if (!expected || !actual) return;
  const both = [expected, actual];
  const [write, written] = both.map(
    ({ write: { key, ...rest } = {} }): JsonObject => ({ ...rest, ...(key && { key }) }),
  );
  yield* cells({ part: 'write' }, write, written, 1);
  // Older recordings have none.
  if (expected.settings && actual.settings)
    yield* cells({ part: 'write' }, expected.settings, actual.settings, Number.POSITIVE_INFINITY);
  const [asked = [], asks = []] = both.map(({ requests = [] }) => requests.map(requestRow));
  yield* rows('requests', asked, asks, Number.POSITIVE_INFINITY);
  if (!expected.columns || !actual.columns) return;

  const [types = {}, typesNow = {}] = both.map(({ columns = [] }) =>
    Object.fromEntries(columns.map(({ name, type }) => [name, type])),
  );
  yield* cells({ part: 'columns' }, types, typesNow, 1);
  // A column that came or went is told once, and not for each row.
  const isShared = (name: string): boolean => Object.hasOwn(types, name) && Object.hasOwn(typesNow, name);
  const [order, orderNow] = both.map(({ columns = [] }) => columns.map(({ name }) => name).filter(isShared));
  yield* unlessSame({ part: 'columns' }, order, orderNow);
  const [before = [], now = []] = both.map((node) =>
    (node.rows ?? []).map((row) => Object.fromEntries(Object.entries(row).filter(([name]) => isShared(name)))),
  );
  yield* rows('rows', before, now, 1);
}
