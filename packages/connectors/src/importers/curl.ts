import {
  type Body,
  escapeTemplate,
  type Header,
  headerNameProblem,
  headerValueProblem,
  InvalidError,
  ignoredReason,
  isJsonObject,
  isNamed,
  type Json,
  type Method,
  method as methodSchema,
  quoteList,
  shorten,
} from '@penstock/model';
import type { CollectorDocument } from '../http/settings/nodes.ts';
import { bodyOf, dataOf, FORM_TYPE, fileRefusal, partOf } from './curl-body.ts';
import { type CurlOption, curlOptions } from './curl-options.ts';
import { commandWords } from './curl-words.ts';

/** A request whose texts are literal: none of them is a template yet. */
export interface PlainRequest {
  method: Method;
  url: string;
  headers: Header[];
  body?: Body | undefined;
}

export interface PastedRequest extends PlainRequest {
  proxy?: string | undefined;
  /** What was left out or read in a certain way, in words. */
  notes: string[];
}

const CURL_START = /^\s*(?:```\w*\s*)?(?:#.*\n\s*)*(?:[^\n'"]{0,80}?[$>%#❯]\s*)?curl(?:\.exe)?(?=\s|$)/i;
// With a condition or a range the server would answer with nothing, or with a part.
const DROPPED_HEADER =
  /^(?::.*|authority|accept-encoding|connection|te|priority|dnt|pragma|cache-control|upgrade-insecure-requests|if-(?:none-match|modified-since|range))$/i;
const isByteRange = (header: Header): boolean => isNamed(header, 'range') && /^bytes\b/i.test(header.value);
const HEADER_OPTIONS = new Map([
  ['user-agent', 'User-Agent'],
  ['referer', 'Referer'],
  ['cookie', 'Cookie'],
]);

export const isCurl = (text: string): boolean => CURL_START.test(text);

/** The request that a pasted URL or curl command stands for. */
export function parsePaste(text: string): PastedRequest {
  if (isCurl(text)) return parseCurl(text);
  const url = text.trim().replace(/^["'<](.*)["'>]$/s, '$1');
  if (!/^(?:https?:\/\/.+|[\w-]+(?:\.[\w-]+|:\d+)+(?:[/?].*)?|localhost(?:\/.*)?)$/i.test(url)) {
    throw new InvalidError('This is neither an http or https URL nor a curl command. Paste one of them.');
  }
  return { method: 'GET', url: wholeUrl(unescaped(url)), headers: [], notes: [] };
}

function parseCurl(text: string): PastedRequest {
  const options = curlOptions(commandWords(text.replace(CURL_START, '').replace(/```\s*$/, '')));
  const all = (pattern: RegExp): CurlOption[] => options.filter(({ name }) => pattern.test(name));
  const last = (wanted: string): string | undefined => options.findLast(({ name }) => name === wanted)?.value;
  const notes: string[] = [];

  const inQuery = last('get') !== undefined;
  const isJson = last('json') !== undefined;
  const data = all(/^(data|json)/).map(dataOf);
  const parts = all(/^form/).map(partOf);
  if (data.length && parts.length) throw new InvalidError('The curl command has both -d and -F. Keep one of them.');
  const query = [...(inQuery ? data : []), ...all(/^url-query$/).map(dataOf)];
  const written = onlyUrl(all(/^url$/));
  const address = wholeUrl(last('globoff') === undefined ? unglobbed(written) : written);
  const url = withUser(withQuery(address, query), last('user'));

  // A multipart body gets a boundary of its own.
  const headers = headersOf(options, notes).filter((header) => !(parts.length && isNamed(header, 'content-type')));
  const setDefault = (name: string, value: string): void => {
    if (!headers.some((header) => isNamed(header, name))) headers.push({ name, value });
  };
  if (isJson) for (const name of ['Content-Type', 'Accept']) setDefault(name, 'application/json');

  let body: Body | undefined = parts.length ? { multipart: parts } : undefined;
  if (data.length && !inQuery) {
    body = bodyOf(data.join(isJson ? '' : '&'), headers.find((header) => isNamed(header, 'content-type'))?.value);
    if ('text' in body) setDefault('Content-Type', FORM_TYPE);
  }
  if (last('insecure') !== undefined) {
    notes.push("-k was left out: certificates are always checked. Give a private one as the connection's ca.");
  }
  const variable = [url, ...headers.map(({ value }) => value)].join(' ').match(/\$\{?[A-Z][A-Z_]{2,}\b\}?/)?.[0];
  if (variable) notes.push('The command seems to hold a shell variable, which is sent as written. Put its value in.');
  const method = methodOf(last('request') ?? (last('head') !== undefined ? 'HEAD' : body ? 'POST' : 'GET'));
  return { method, url, headers, body, proxy: last('proxy'), notes };
}

function methodOf(written: string): Method {
  const { data } = methodSchema.safeParse(written.toUpperCase());
  if (data) return data;
  throw new InvalidError(`The method "${shorten(written, 20)}" cannot be sent. Use one such as GET, POST or PROPFIND.`);
}

function onlyUrl(urls: CurlOption[]): string {
  const [first, second] = urls;
  if (!first) throw new InvalidError('The curl command has no URL. Paste the whole command.');
  if (!second) return first.value;
  throw new InvalidError(
    `The curl command has ${urls.length} arguments that would be URLs. Keep one, and put quotes round values with spaces.`,
  );
}

/** Browsers escape brackets and braces, which curl would read as a pattern. curl sends them bare. */
const unescaped = (url: string): string => url.replace(/\\([[\]{}])/g, '$1');

/** Only what is plainly meant as a pattern: docs write `filter[status]` and `up{job="a"}` for themselves. */
const URL_PATTERN = /(?<!\\)\[(?:\d+-\d+|[a-z]-[a-z])(?::\d+)?\]|(?<=[/=])\{[\w.-]+(?:,[\w.-]+)+\}/i;

function unglobbed(url: string): string {
  const pattern = URL_PATTERN.exec(url)?.[0];
  if (pattern === undefined) return unescaped(url);
  throw new InvalidError(
    `To curl, ${shorten(pattern, 40)} in the URL stands for several requests. Paste one of them, or add -g to send it as it is written.`,
  );
}

function wholeUrl(written: string): string {
  const isLocal = /^(?:localhost|[\d.]+|\[.*\])(?:[:/?]|$)/i.test(written);
  const url = /^[a-z][a-z\d+.-]*:\/\//i.test(written) ? written : `${isLocal ? 'http' : 'https'}://${written}`;
  if (/^https?:/i.test(url) && URL.canParse(url) && !/^\w+:\/\/[^/@]*[${}][^/@]*(?:\/|$)/.test(url)) return url;
  throw new InvalidError('The URL is not an http or https URL. Check its host and port, and fill in any placeholder.');
}

function withQuery(url: string, query: string[]): string {
  if (query.length === 0) return url;
  return url.replace(/^[^#]*/, (start) => `${start}${start.includes('?') ? '&' : '?'}${query.join('&')}`);
}

function withUser(url: string, user: string | undefined): string {
  if (user === undefined) return url;
  const [name = '', ...password] = user.split(':');
  return url.replace(/\/\/(?:[^/?#]*@)?/, `//${encodeURIComponent(name)}:${encodeURIComponent(password.join(':'))}@`);
}

function headerOf({ name: option, value }: CurlOption): Header | undefined {
  if (option === 'oauth2-bearer') return { name: 'Authorization', value: `Bearer ${value}` };
  if (option === 'cookie' && value !== '' && !value.includes('=')) throw fileRefusal(option, value);
  const known = HEADER_OPTIONS.get(option);
  if (known) return value ? { name: known, value } : undefined;
  if (option !== 'header') return undefined;
  if (value.startsWith('@')) throw fileRefusal(option, value.slice(1));
  // To curl, "Name;" is an empty header and "Name:" is none.
  if (/^[^:;\s]+;$/.test(value)) return { name: value.slice(0, -1), value: '' };
  const [, name, content = ''] = /^(:?[^:]+):(.*)$/s.exec(value) ?? [];
  if (!name) throw new InvalidError('A header of the curl command has no colon. Write it as -H "Name: value".');
  return content.trim() ? { name: name.trim(), value: content.trim() } : undefined;
}

function headersOf(options: CurlOption[], notes: string[]): Header[] {
  const given = options.flatMap((option) => headerOf(option) ?? []);
  const dropped = new Set(
    given.filter((header) => DROPPED_HEADER.test(header.name) || isByteRange(header) || ignoredReason(header)),
  );
  if (dropped.size) {
    const names = quoteList([...dropped].map(({ name }) => name));
    notes.push(`Left out the headers that belong to a browser or would cut the reply short: ${names}.`);
  }
  const kept = given.filter((header) => !dropped.has(header));
  for (const header of kept) {
    const problem = headerNameProblem(header.name) ?? headerValueProblem(header);
    if (problem) throw new InvalidError(problem);
  }
  const cookies = kept.filter((header) => isNamed(header, 'cookie')).map(({ value }) => value);
  if (cookies.length < 2) return kept;
  return [...kept.filter((header) => !isNamed(header, 'cookie')), { name: 'Cookie', value: cookies.join('; ') }];
}

export function mapTexts<Value>(value: Value, change: (text: string) => string): Value;
export function mapTexts(value: Json, change: (text: string) => string): Json {
  if (typeof value === 'string') return change(value);
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change));
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapTexts(item, change)]));
}

/** A collector that sends the request as it is: no text of it is read as a reference. */
export function collectorFrom({ method, url, headers, body }: PlainRequest, id: string): CollectorDocument {
  return {
    id,
    type: 'http-collector',
    url: escapeTemplate(url),
    ...(method !== 'GET' && { method }),
    ...(headers.length > 0 && { headers: headers.map(({ name, value }) => ({ name, value: escapeTemplate(value) })) }),
    ...(body && { body: mapTexts(body, escapeTemplate) }),
  };
}
