import { ExactNumber, isJsonObject, type Json, textOf } from '../json.ts';
import type { NodeDocument } from '../nodes/definition.ts';
import type { FieldPath } from '../nodes/hinted.ts';
import { suspicionOf } from './names.ts';
import { isCredential, type Known, MASK } from './rule.ts';
import { BESIDE_A_FIELD, type Piece, piecesOf, replaceSpans, weakened } from './text.ts';
import { piecesOfUrl } from './url.ts';

/** What a request is made of. In a draft, any part may be missing or of the wrong shape. */
export interface RequestParts {
  url?: unknown;
  query?: unknown;
  headers?: unknown;
  body?: unknown;
}

/** A value of a request that is, or could be, a credential: all of the text at `path`, or a span of it. */
export interface Slot extends Piece {
  path: FieldPath;
  /** As it is written, references and escapes included. */
  value: string;
  whole: boolean;
}

const isScalar = (value: unknown): value is string | number | ExactNumber =>
  typeof value === 'string' || typeof value === 'number' || value instanceof ExactNumber;

export const slotsAt = (path: FieldPath, text: string, pieces: Piece[]): Slot[] =>
  pieces.map((piece) => ({ ...piece, path, value: text.slice(piece.start, piece.end), whole: false }));

/** A named value is one slot, unless it is a setting with credentials inside, such as a URL or a GraphQL query. */
function slotsOfValue(path: FieldPath, name: string, value: unknown, known?: Known, judgedAs = name): Slot[] {
  if (!isScalar(value)) return [];
  const text = textOf(value);
  const credential = isCredential(judgedAs, text, known);
  const inside = /^https?:\/\/\S+$/.test(text) ? piecesOfUrl(text, known) : piecesOf(text, { known, inner: true });
  const credentials = credential ? [] : inside.filter((piece) => piece.credential);
  if (credentials.length > 0) return slotsAt(path, text, credentials);
  const number = typeof value !== 'string' && path[1] === 'json';
  return [{ path, name, number, value: text, start: 0, end: text.length, spelling: 'plain', whole: true, credential }];
}

const slotsOfPairs = (path: FieldPath, rows: unknown, known?: Known): Slot[] =>
  (Array.isArray(rows) ? rows : []).flatMap((row, index) =>
    isJsonObject(row) ? slotsOfValue([...path, index, 'value'], String(row.name ?? ''), row.value, known) : [],
  );

/** Under one of these, `key` chooses rows, as in `{"project": {"key": "OPS"}}`. */
const CHOOSES = /project|issue|space|parent|sort|order|group|filter|where|field|categor|product|tag|label/i;

export function slotsOfJson(path: FieldPath, name: string, value: Json | undefined, known?: Known): Slot[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => slotsOfJson([...path, index], name, item, known));
  if (!isJsonObject(value)) return slotsOfValue(path, name, value, known);
  const namesField = CHOOSES.test(name) || Object.keys(value).some((key) => BESIDE_A_FIELD.test(key));
  const isCredentials = suspicionOf(name) === 'always' && !/^key$/i.test(name);
  const field = value.name ?? value.key;
  return Object.entries(value).flatMap(([key, item]) => {
    const at = [...path, key];
    // Inside `auth` or `credentials`, anything random is one, whatever it is called.
    const goesByValue = /^key$/i.test(key) ? namesField : isCredentials && key !== 'value' && suspicionOf(key) === 'no';
    if (goesByValue && isScalar(item)) return slotsOfValue(at, key, item, known, weakened('key'));
    // In `{"name": "password", "value": …}` and `{"password": {"value": …}}`, the name stands apart from its value.
    return slotsOfJson(at, key !== 'value' ? key : typeof field === 'string' ? field : name || key, item, known);
  });
}

function slotsOfBody(body: unknown, known?: Known): Slot[] {
  if (!isJsonObject(body)) return [];
  return [
    ...slotsOfJson(['body', 'json'], '', body.json, known),
    ...slotsOfPairs(['body', 'form'], body.form, known),
    ...slotsOfPairs(['body', 'multipart'], body.multipart, known),
    ...(typeof body.text === 'string' ? slotsAt(['body', 'text'], body.text, piecesOf(body.text, { known })) : []),
  ];
}

export const slotsOfRequest = ({ url, query, headers, body }: RequestParts, known?: Known): Slot[] => [
  ...(typeof url === 'string' ? slotsAt(['url'], url, piecesOfUrl(url, known)) : []),
  ...slotsOfPairs(['query'], query, known),
  ...slotsOfPairs(['headers'], headers, known),
  ...slotsOfBody(body, known),
];

/** A copy with other text in the slots, which are in the order that they were found in. What has none is shared. */
export function replaceSlots<T, S extends Slot>(target: T, slots: readonly S[], replace: (slot: S) => string): T {
  const within = (value: unknown, here: readonly S[], depth: number): unknown => {
    if (here.length === 0) return value;
    if (isScalar(value)) return replaceSpans(textOf(value), here, replace);
    const byStep = new Map<unknown, S[]>();
    for (const slot of here) byStep.get(slot.path[depth])?.push(slot) ?? byStep.set(slot.path[depth], [slot]);
    const child = (item: unknown, step: string | number): unknown => within(item, byStep.get(step) ?? [], depth + 1);
    if (Array.isArray(value)) return value.map(child);
    return Object.fromEntries(Object.entries(value as object).map(([key, item]) => [key, child(item, key)]));
  };
  return within(target, slots, 0) as T;
}

function withoutMaskedParts(url: string): string {
  const [, base = '', query = '', fragment = ''] = /^([^?#]*)\??([^#]*)(.*)$/s.exec(url) ?? [];
  const kept = query.split('&').filter((parameter) => parameter !== '' && !parameter.endsWith(`=${MASK}`));
  return base.replace(`${MASK}@`, '') + (kept.length > 0 ? `?${kept.join('&')}` : '') + fragment;
}

/**
 * What a request asks, whoever asks it: a rotated credential gives the same result, and a changed setting another.
 * Headers, parameters and form fields that are credentials are left out; any other credential is masked where it stands.
 */
export function withoutCredentials<T extends RequestParts | NodeDocument>(request: T, known?: Known): T {
  const credentials = slotsOfRequest(request as RequestParts, known).filter(({ credential }) => credential);
  const masked: RequestParts = { ...replaceSlots(request as RequestParts, credentials, () => MASK) };
  const kept = (rows: Json[]): Json[] => rows.filter((row) => !isJsonObject(row) || row.value !== MASK);
  const { url, query, headers, body } = masked;
  if (typeof url === 'string') masked.url = withoutMaskedParts(url);
  if (Array.isArray(query)) masked.query = kept(query);
  if (Array.isArray(headers)) masked.headers = kept(headers);
  if (isJsonObject(body) && Array.isArray(body.form)) masked.body = { form: kept(body.form) };
  if (isJsonObject(body) && Array.isArray(body.multipart)) masked.body = { multipart: kept(body.multipart) };
  return masked as T;
}
