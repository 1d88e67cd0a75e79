import type { JsonObject } from '@penstock/model';
import { plainName } from '@penstock/model';
import {
  CURSOR_KEY,
  cursorParameters,
  DECOY_KEY,
  isOneOf,
  MORE_KEY,
  NOT_CURSOR_KEY,
  OFFSET_PARAMETERS,
  PAGE_PARAMETERS,
  ROWS_KEY,
  TOTAL_KEY,
} from '../http/conventions.ts';
import type { PagingDocument } from '../http/settings/paging.ts';
import { type ApiDescription, hasType } from './openapi-document.ts';
import type { Parameter } from './openapi-parameters.ts';

interface Property {
  path: string;
  key: string;
  schema: JsonObject;
}

const DEEPEST = 3;
const MOST_PROPERTIES = 500;

/** The properties of a reply's envelope, the shallowest first. A record, which has an id, is not looked into. */
function envelopeOf(api: ApiDescription, reply: JsonObject): Property[] {
  const found: Property[] = [];
  let level: Property[] = [{ path: '', key: '', schema: reply }];
  for (let depth = 0; depth < DEEPEST && found.length < MOST_PROPERTIES; depth++) {
    level = level.flatMap(({ path, schema }) => {
      const properties = api.properties(schema);
      if (properties.some(([key]) => key === 'id') && !properties.some(([key]) => ROWS_KEY.test(key))) return [];
      return properties.map(([key, inner]) => ({ path: path ? `${path}.${key}` : key, key, schema: inner }));
    });
    found.push(...level.slice(0, MOST_PROPERTIES));
  }
  return found;
}

function rowsProperty(api: ApiDescription, envelope: Property[], path: string): Property | undefined {
  const lists = envelope.filter(
    (property) =>
      hasType(property.schema, 'array') && !property.path.split('.').some((key) => DECOY_KEY.test(plainName(key))),
  );
  const resource = plainName(path.split('/').at(-1) ?? '');
  const ofObjects = lists.filter(({ schema }) => api.properties(api.schema(schema.items)).length > 0);
  return (
    lists.find(({ key }) => plainName(key) === resource) ??
    lists.find(({ key }) => ROWS_KEY.test(plainName(key))) ??
    (ofObjects.length === 1 ? ofObjects[0] : undefined)
  );
}

const keyOf = ({ name, place }: Parameter): string => (place === 'json' ? name.replace(/.*\./, '') : name);

const settingOf = ({ name, place }: Parameter) => ({
  param: name,
  ...(place !== 'query' && { in: place === 'json' ? ('body' as const) : ('form' as const) }),
});

/** A parameter that counts, though many files type it as a string. `from` is mostly a date, and `first` a size. */
function isCounter(parameter: Parameter, all: Parameter[]): boolean {
  const { schema, sample, description } = parameter;
  const key = keyOf(parameter);
  if (!isOneOf([...PAGE_PARAMETERS, ...OFFSET_PARAMETERS], key)) return false;
  const has = (name: string): boolean => all.some((other) => keyOf(other) === name);
  if ((key === 'from' && !has('size')) || (key === 'first' && !has('max'))) return false;
  if (/date|time/.test(String(schema.format)) || /\b(?:timestamp|epoch|unix)\b/i.test(description)) return false;
  if (hasType(schema, 'integer') || hasType(schema, 'number')) return true;
  if (sample !== undefined) return /^\d{1,6}$/.test(String(sample));
  return /page|offset|skip/i.test(key) && !/cursor|token/i.test(description);
}

/** Where the first page is not stated, 0 fails loudly on a server that counts from 1, and 1 would skip rows silently. */
function startOf({ schema, description, sample }: Parameter, type: 'page' | 'offset'): number {
  const stated = [schema.default, schema.minimum].map(String).find((value) => value === '0' || value === '1');
  if (stated) return Number(stated);
  if (/\b(?:zero|0)[- ](?:based|indexed)|\b(?:from|at|with|is|to|default:?) (?:zero|0)\b/i.test(description)) return 0;
  const saysOne = /\b(?:one|1)[- ](?:based|indexed)|\b(?:from|at|with|is|to|default:?) (?:one|1)\b/i.test(description);
  return Number(saysOne || (type === 'page' && String(sample) === '1'));
}

function pagingOf(
  envelope: Property[],
  settable: Parameter[],
  headers: string[],
  columns: string[],
): PagingDocument | undefined {
  const scalars = envelope.filter(({ schema }) => !hasType(schema, 'array') && !hasType(schema, 'object'));
  const keyed = (pattern: RegExp, type: string): string | undefined =>
    scalars.find(({ key, schema }) => pattern.test(plainName(key)) && hasType(schema, type))?.path;
  const hasMorePath = keyed(MORE_KEY, 'boolean');
  const totalPath = keyed(TOTAL_KEY, 'integer');
  const endings = { ...(hasMorePath && { hasMorePath }), ...(totalPath && { totalPath }) };
  const parameter = (names: readonly string[]): Parameter | undefined =>
    names.flatMap((name) => settable.filter((candidate) => plainName(keyOf(candidate)) === plainName(name)))[0];
  const isOffer = (path: string, key: string): boolean =>
    CURSOR_KEY.test(plainName(path)) && !NOT_CURSOR_KEY.test(plainName(key));

  if (headers.some((name) => name.toLowerCase() === 'link')) return { type: 'link', ...endings };
  const offers = scalars.filter(({ path, key, schema }) => hasType(schema, 'string') && isOffer(path, key));
  const counter = settable.find((candidate) => isCounter(candidate, settable));
  // A next link is often described beside its cursor, and is of no use to a POST.
  const isPost = settable.some(({ place }) => place !== 'query');
  const isUrl = ({ path, schema }: Property): boolean =>
    /^ur[il]/.test(String(schema.format)) || /(?:ur[il]|link|href)$|^linksnext$/.test(plainName(path));
  for (const offer of isPost ? offers.toSorted((one, other) => Number(isUrl(one)) - Number(isUrl(other))) : offers) {
    const { path, key } = offer;
    const taker = parameter(cursorParameters(key));
    if (taker && !isUrl(offer)) return { type: 'cursor', ...settingOf(taker), path, ...endings };
    if (isUrl(offer) || plainName(key) === 'next') return { type: 'next-url', path, ...endings };
  }
  for (const header of headers.filter((name) => isOffer(name, name) && !/page$/i.test(name))) {
    const taker = parameter(cursorParameters(header));
    if (taker) return { type: 'cursor', ...settingOf(taker), header, ...endings };
  }
  const lastId = scalars.find(({ key }) => plainName(key) === 'lastid');
  const afterLast = lastId && parameter(['after', 'after_id', 'starting_after']);
  if (afterLast) return { type: 'cursor', ...settingOf(afterLast), path: lastId.path, ...endings };
  const bare = parameter(['after']);
  const takesId = bare && columns.includes('id') && /\bid\b/i.test(bare.description);
  const after = parameter(['starting_after', 'after_id']) ?? (takesId ? bare : undefined);
  if (after) return { type: 'field', ...settingOf(after), field: 'id', ...endings };
  if (!counter) return undefined;
  const type = isOneOf(PAGE_PARAMETERS, keyOf(counter)) ? 'page' : 'offset';
  return { type, ...settingOf(counter), start: startOf(counter, type), ...endings };
}

/** Where the described reply has its rows, and how its pages follow each other. */
export function readingOf(
  api: ApiDescription,
  operation: { path: string; reply: JsonObject; settable: Parameter[]; replyHeaders: string[] },
): { rootPath?: string; paging?: PagingDocument; isList: boolean; columns: string[] } {
  const { reply } = operation;
  const envelope = envelopeOf(api, reply);
  const rows = rowsProperty(api, envelope, operation.path);
  if (!rows && envelope.length === 0 && api.properties(reply).length > 0) return { isList: false, columns: [] };
  const columns = api.properties(api.schema((rows?.schema ?? reply).items)).map(([name]) => name);
  const paging = pagingOf(envelope, operation.settable, operation.replyHeaders, columns);
  const isList = rows !== undefined || api.properties(reply).length === 0;
  return { ...(rows && { rootPath: rows.path }), ...(paging && { paging }), isList, columns };
}
