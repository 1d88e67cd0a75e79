import { resolveLink } from '@penstock/http';
import {
  isJsonObject,
  isNamed,
  type Json,
  type JsonObject,
  type Pair,
  PenstockError,
  quoteList,
  shorten,
  stringifyJson,
  textOf,
  valueAt,
  withValueAt,
} from '@penstock/model';
import { nextLinkIn } from '../evidence/links.ts';
import type { Draft } from '../requests/draft.ts';
import { setParameter } from '../requests/query.ts';
import type { Paging } from '../settings/paging.ts';

/** What a paginator may know of the page that has just come. */
export interface PageFacts {
  /** After redirects. */
  url: string;
  headers: Record<string, string>;
  envelope: Json | undefined;
  /** Pages and rows so far, this one included. */
  pages: number;
  rows: number;
  lastRow?: JsonObject | undefined;
  /** What the `next` expression gave. */
  instruction?: Json | undefined;
}

type Parameter = Pick<Extract<Paging, { type: 'page' }>, 'param' | 'in'>;

/** The types that count, and so end only at a page without rows. */
export const endsWhenEmpty = ({ type }: Paging): boolean => type === 'page' || type === 'offset' || type === 'field';

export const isScroll = (paging: Paging | undefined): boolean => paging?.type === 'cursor' && paging.scroll === true;

/** The request with this for `$page.value`. */
export type DraftAt = (value: Json) => Draft;

/** What `$page.value` is in the first request. */
export const firstValue = (paging: Paging | undefined): Json =>
  paging?.type === 'page' || paging?.type === 'offset' ? (paging.start ?? 0) : null;

export function firstRequest(paging: Paging, request: Draft, draftAt?: DraftAt): Draft {
  const counts = paging.type === 'page' || paging.type === 'offset';
  return counts ? withParameter(request, paging, firstValue(paging), draftAt) : request;
}

/** The request for the page after this one, or undefined where the reply leads no further. */
export function nextRequest(paging: Paging, request: Draft, page: PageFacts, draftAt?: DraftAt): Draft | undefined {
  switch (paging.type) {
    case 'none':
      return undefined;
    case 'link':
      return following(request, nextLink(page.headers.link), page);
    case 'next-url':
      return following(request, urlAt(page, paging.path), page);
    case 'cursor': {
      const cursor =
        paging.header === undefined
          ? valueAt(page.envelope ?? null, paging.path ?? '')
          : page.headers[paging.header.toLowerCase()];
      return isNothing(cursor) ? undefined : withParameter(request, paging, cursor, draftAt);
    }
    case 'page':
      return withParameter(request, paging, (paging.start ?? 0) + page.pages, draftAt);
    case 'offset':
      return withParameter(request, paging, (paging.start ?? 0) + page.rows, draftAt);
    case 'field':
      return withParameter(request, paging, lastValue(page.lastRow ?? {}, paging.field), draftAt);
    case 'expression':
      return isNothing(page.instruction) ? undefined : instructed(request, page.instruction, page);
  }
}

const isNothing = (value: Json | undefined): value is undefined | null | false | '' | 'null' =>
  value === undefined || value === null || value === false || value === '' || value === 'null';

function withParameter(request: Draft, { param = '', in: place }: Parameter, value: Json, draftAt?: DraftAt): Draft {
  const { body } = request;
  const pair = { name: param, value: textOf(value) };
  const withPair = <T extends Pair>(pairs: T[]): (T | Pair)[] =>
    pairs.some(({ name }) => name === param) ? pairs.map((old) => (old.name === param ? pair : old)) : [...pairs, pair];
  switch (place) {
    case 'query':
      return { ...request, url: setParameter(request.url, param, pair.value) };
    case 'header':
      return { ...request, headers: [...request.headers.filter((header) => !isNamed(header, param)), pair] };
    case 'form':
      if (body && 'multipart' in body) return { ...request, body: { multipart: withPair(body.multipart) } };
      return { ...request, body: { form: withPair(body && 'form' in body ? body.form : []) } };
    case 'body':
      return { ...request, body: { json: withValueAt(body && 'json' in body ? body.json : {}, param, value) } };
    case 'template':
      if (!draftAt) throw new Error('Paging by template needs the template.');
      return draftAt(value);
  }
}

function following(request: Draft, link: string | undefined, page: PageFacts): Draft | undefined {
  return link === undefined
    ? undefined
    : { ...request, url: resolveLink(link, page.url), firstUrl: request.firstUrl ?? request.url, from: page.url };
}

export function nextLink(header: string | undefined): string | undefined {
  const link = nextLinkIn(header);
  if (link) return link.isEmpty ? undefined : link.url;
  if (!header || header.includes('<') || !/rel\s*=\s*"?next/i.test(header)) return undefined;
  throw new PenstockError(`The Link header cannot be read: ${shorten(header)}. Set paging to another type.`, {
    field: 'paging',
  });
}

function urlAt({ envelope }: PageFacts, path: string): string | undefined {
  const value = valueAt(envelope ?? null, path);
  if (isNothing(value)) return undefined;
  if (typeof value === 'string') return value;
  throw new PenstockError(
    `The value at "${path}" is ${shorten(stringifyJson(value))}, not a URL. Change paging.path, or use the paging type cursor.`,
    { field: 'paging' },
  );
}

function lastValue(row: JsonObject, field: string): Json {
  const value = valueAt(row, field);
  if (value !== undefined && value !== null) return value;
  throw new PenstockError(
    `The page's last row has no value for "${field}" to go on from. Set paging.field to one of ${quoteList(Object.keys(row))}.`,
    { field: 'paging' },
  );
}

function instructed(request: Draft, instruction: Json, page: PageFacts): Draft {
  const {
    url,
    query = {},
    headers = {},
    body,
    ...unknown
  } = isJsonObject(instruction) ? instruction : { stray: instruction };
  const usable =
    (url == null || typeof url === 'string') && (body == null || typeof body === 'string' || isJsonObject(body));
  if (Object.keys(unknown).length > 0 || !usable || !isJsonObject(query) || !isJsonObject(headers)) {
    throw new PenstockError(
      `paging.next gave ${shorten(stringifyJson(instruction))}. It must give an object with any of url, query, headers and body, or nothing at the end.`,
      { field: 'paging' },
    );
  }
  const next = { ...(following(request, url || undefined, page) ?? request) };
  for (const [name, value] of Object.entries(query)) {
    next.url = setParameter(next.url, name, ...(value === null ? [] : [value].flat().map(textOf)));
  }
  for (const [name, value] of Object.entries(headers)) {
    next.headers = [
      ...next.headers.filter((header) => !isNamed(header, name)),
      ...(value === null ? [] : [{ name, value: textOf(value) }]),
    ];
  }
  if (typeof body === 'string') next.body = { text: body };
  else if (isJsonObject(body)) next.body = mergedBody(request.body, body);
  return next;
}

function mergedBody(body: Draft['body'], changes: JsonObject): Draft['body'] {
  if (body && 'form' in body) {
    const changed = Object.entries(changes).flatMap(([name, value]) =>
      value === null ? [] : [{ name, value: textOf(value) }],
    );
    return { form: [...body.form.filter(({ name }) => !Object.hasOwn(changes, name)), ...changed] };
  }
  return { json: merged(body && 'json' in body ? body.json : {}, changes) };
}

function merged(base: Json | undefined, changes: Json): Json {
  if (!isJsonObject(base) || !isJsonObject(changes)) return changes;
  return {
    ...base,
    ...Object.fromEntries(Object.entries(changes).map(([key, value]) => [key, merged(base[key], value)])),
  };
}
