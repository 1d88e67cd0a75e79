import { isJsonObject, type Json, stringifyJson, textOf } from '@penstock/model';
import { isOneOf, OFFSET_PARAMETERS, PAGE_PARAMETERS, SIZE_PARAMETERS } from '../conventions.ts';
import { byName, countOf } from '../evidence/envelope.ts';
import type { Draft } from '../requests/draft.ts';

// What can be told about a request's paging from its parameters.

const kindOf = byName((_, key) => {
  if (isOneOf(SIZE_PARAMETERS, key)) return 'size';
  return isOneOf(PAGE_PARAMETERS, key) || isOneOf(OFFSET_PARAMETERS, key) ? 'position' : undefined;
});

function parametersOf({ url, body }: Draft): [name: string, value: Json][] {
  const query = [...new URLSearchParams(/\?([^#]*)/.exec(url)?.[1])];
  if (body && 'form' in body) return [...query, ...body.form.map(({ name, value }): [string, Json] => [name, value])];
  return body && 'json' in body && isJsonObject(body.json) ? [...query, ...Object.entries(body.json)] : query;
}

export const askedSizeOf = (request: Draft): number | undefined =>
  countOf(parametersOf(request).find(([name, value]) => kindOf(name) === 'size' && countOf(value))?.[1]);

/** Whether a link or cursor only counts on by a page, or by the `size` rows that came, as `page` and `offset` do. */
export function countsOn(request: Draft, next: Draft, size: number): boolean {
  const before = new Map(parametersOf(request));
  return parametersOf(next).some(([name, value]) => {
    const count = kindOf(name) === 'position' ? countOf(value) : undefined;
    if (count === undefined) return false;
    const from = countOf(before.get(name));
    return (from === undefined ? [0, 1] : [from]).some((start) => count === start + 1 || count === start + size);
  });
}

/** Whether the request carries a link or token, which a reply that states it then merely echoes. */
export function carries(request: Draft, value: Json): boolean {
  const text = textOf(value);
  if (/^\d*$/.test(text)) return false;
  return (
    request.url.endsWith(text) ||
    request.headers.some((header) => header.value === text) ||
    parametersOf(request).some(([, sent]) => textOf(sent) === text) ||
    stringifyJson(request.body).includes(stringifyJson(value))
  );
}
