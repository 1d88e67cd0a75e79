import { canonicalJson, isJsonObject, isNamed, type Json, type JsonObject, textOf, withValueAt } from '@penstock/model';
import type { PlainRequest } from '../../importers/curl.ts';
import { setParameter } from '../requests/query.ts';
import { numbersIn, withNumber } from './text-numbers.ts';

/** A parameter of a request. In a JSON body its name is a dotted path. */
export interface NamedSlot {
  param: string;
  in: 'query' | 'body' | 'form' | 'header';
}

/** A number that follows the word `param` inside a text: a parameter's value, a text body or the URL's path. */
export interface TextSlot {
  param: string;
  in: 'template';
  within: NamedSlot | 'text' | 'path';
}

export type Slot = NamedSlot | TextSlot;

export type Parameter = Slot & {
  /** The last step of the path. */
  key: string;
  value: Json;
};

const DEEPEST = 2;
/** Parts of a body that choose rows, where a `from` or `page` is about something else. */
const FILTER_KEY = /^(?:query|filters?|where|range|sort|aggs)$/;
const IN_PATH = /(?<=\/(page|offset|p)[/_-]?)\d{1,7}(?=(?:\.\w+)?\/?$)/i;

export const addressOf = (url: string): string => url.replace(/[?#].*/s, '');

export const jsonBodyOf = ({ body }: PlainRequest): JsonObject | undefined =>
  body && 'json' in body && isJsonObject(body.json) ? body.json : undefined;

export const formOf = ({ body }: PlainRequest) => (body && 'form' in body ? body.form : undefined);

export const slotOf = (slot: Slot): Slot =>
  slot.in === 'template' ? { param: slot.param, in: slot.in, within: slot.within } : { param: slot.param, in: slot.in };

/** Those of the query and of a JSON body. */
export function parametersOf(request: PlainRequest): (Parameter & NamedSlot)[] {
  const inQuery = [...new URL(request.url).searchParams].map(([param, value]) => ({
    param,
    in: 'query' as const,
    key: param,
    value,
  }));
  const inBody = (object: JsonObject, above: string[]): (Parameter & NamedSlot)[] =>
    Object.entries(object).flatMap(([key, value]) => {
      if (!isJsonObject(value)) return [{ param: [...above, key].join('.'), in: 'body', key, value }];
      return above.length < DEEPEST && !FILTER_KEY.test(key) ? inBody(value, [...above, key]) : [];
    });
  return [...inQuery, ...inBody(jsonBodyOf(request) ?? {}, [])];
}

function namedIn(request: PlainRequest): (Parameter & NamedSlot)[] {
  const inForm = formOf(request)?.map(({ name, value }) => ({ param: name, in: 'form' as const, key: name, value }));
  return [...parametersOf(request), ...(inForm ?? [])];
}

/** The texts of a request that may be a query or a document. */
export function textsOf(request: PlainRequest): { within: NamedSlot | 'text'; text: string }[] {
  const { body } = request;
  return [
    ...namedIn(request).flatMap(({ value, key: _key, ...within }) =>
      typeof value === 'string' ? [{ within, text: value }] : [],
    ),
    ...(body && 'text' in body ? [{ within: 'text' as const, text: body.text }] : []),
  ];
}

export function withText(request: PlainRequest, within: NamedSlot | 'text', text: string): PlainRequest {
  return within === 'text' ? { ...request, body: { text } } : withParameter(request, within, text);
}

/** All that paging could set: parameters, form fields, and numbers inside texts. */
export function settableIn(request: PlainRequest): Parameter[] {
  const inText = (within: TextSlot['within'], name: string, value: number): Parameter => ({
    param: name,
    in: 'template',
    within,
    key: name,
    value,
  });
  const inTexts = textsOf(request).flatMap(({ within, text }) =>
    numbersIn(text).map(({ name, value }) => inText(within, name, value)),
  );
  const [digits, word] = IN_PATH.exec(new URL(request.url).pathname) ?? [];
  return [...namedIn(request), ...inTexts, ...(word ? [inText('path', word, Number(digits))] : [])];
}

/** A number inside a text cannot be left out, and stays. */
export function withoutParameter(request: PlainRequest, slot: Slot): PlainRequest {
  if (slot.in === 'template') return request;
  if (slot.in === 'header')
    return { ...request, headers: request.headers.filter((header) => !isNamed(header, slot.param)) };
  if (slot.in === 'form')
    return { ...request, body: { form: (formOf(request) ?? []).filter(({ name }) => name !== slot.param) } };
  if (slot.in === 'body') {
    const without = (value: Json, [key, ...rest]: string[]): Json => {
      if (!isJsonObject(value)) return value;
      const kept = Object.entries(value).filter(([name]) => name !== key || rest.length > 0);
      return Object.fromEntries(kept.map(([name, child]) => [name, name === key ? without(child, rest) : child]));
    };
    const json = jsonBodyOf(request);
    return json ? { ...request, body: { json: without(json, slot.param.split('.')) } } : request;
  }
  const url = request.url.replace(/^([^?#]*)\?([^#]*)/, (_, path: string, query: string) => {
    const kept = query.split('&').filter((pair) => pair !== '' && !new URLSearchParams(pair).has(slot.param));
    return kept.length ? `${path}?${kept.join('&')}` : path;
  });
  return { ...request, url };
}

export function withParameter(request: PlainRequest, slot: Slot, value: Json): PlainRequest {
  const pair = { name: slot.param, value: textOf(value) };
  switch (slot.in) {
    case 'query':
      return { ...request, url: setParameter(request.url, slot.param, pair.value) };
    case 'body':
      return { ...request, body: { json: withValueAt(jsonBodyOf(request), slot.param, value) } };
    case 'header':
      return { ...request, headers: [...withoutParameter(request, slot).headers, pair] };
    case 'form': {
      const form = formOf(request) ?? [];
      const at = form.findIndex(({ name }) => name === slot.param);
      return { ...request, body: { form: at < 0 ? [...form, pair] : form.with(at, pair) } };
    }
    case 'template':
      return withinText(request, slot, pair.value);
  }
}

function withinText(request: PlainRequest, { param, within }: TextSlot, value: string): PlainRequest {
  if (within === 'path')
    return { ...request, url: request.url.replace(/^[^?#]*/, (address) => address.replace(IN_PATH, value)) };
  const holder = textsOf(request).find((other) => canonicalJson(other.within) === canonicalJson(within));
  return holder ? withText(request, within, withNumber(holder.text, param, value)) : request;
}
