import { isJsonObject, type Json, type JsonObject, plainName, plural, quoteList, textOf } from '@penstock/model';
import { DECOY_KEY, ROWS_KEY } from '../conventions.ts';
import { countOf } from '../evidence/envelope.ts';
import { emptyListing } from './empty-listing.ts';
import { type Finding, sure, unsure } from './finding.ts';
import { idKeyOf } from './identity.ts';
import { columnsLayout, keyColumnFor, keyedLayout, type Layout, listsLayout, tablesLayout } from './layouts.ts';
import { type RowsPlace, rowSettings } from './place.ts';

interface Option extends RowsPlace {
  elements: Json[];
  score: number;
  /** For a table that is not a list of records. */
  layout?: Pick<Layout, 'rows' | 'finding'> | undefined;
}

interface Search {
  document: Json;
  isXml: boolean;
  /** Of the URL's path. */
  steps: string[];
}

const DEEPEST = 7;
const SAMPLED = 50;
/** What stands beside a row in its wrapper, and says nothing about the row itself. */
const WRAPPERS = new Map([
  ['node', /^(?:cursor|__typename)$/],
  ['data', /^kind$/],
  ['resource', /^(?:fullUrl|search)$/],
  ['_source', /^(?:_index|_type|_id|_score|sort)$/],
  ['doc', /^(?:id|key|value)$/],
]);
const SIZE_KEY = /(?:count|total|returned|retmax)$/;
const ENVELOPE_KEY =
  /^(?:total(?:count|results|items|elements|size)|has(?:more|next)\w*|next(?:page\w*|cursor|token)?|pag(?:ing|ination)|offset|cursor|rows|hits|results|records|series)$/;

/** Weighs every list of the document, and takes the one most like the rows that the URL asks for. */
export function findRows(document: Json, url: string, isXml: boolean): { place: RowsPlace; findings: Finding[] } {
  const asked = new URL(url).pathname.split('/').map((step) => singular(plainName(step.replace(/\.\w+$/, ''))));
  const options = optionsIn(document, [], { document, isXml, steps: new URL(url).pathname.split(/[/.]/) })
    .map((option) => ({ ...option, score: option.score + scoreOf(option, asked) }))
    .filter(({ score }) => score > 0)
    .sort((one, other) => other.score - one.score);
  const [best] = options;
  if (!best) {
    const finding = sure('rootPath', 'The reply is one record, so it gives one row.', 'It holds no list of rows.');
    return (
      emptyListing(document, isXml) ?? { place: { keys: recordKeys(document), kind: 'record' }, findings: [finding] }
    );
  }
  const place: RowsPlace = { keys: best.keys, kind: best.kind, wrapper: wrapperOf(best), settings: best.settings };
  const path = rowSettings(place).rootPath;
  const found = (finding: Finding) => ({ place, findings: [finding, ...(best.layout ? [best.layout.finding] : [])] });
  const text = path ? `The rows are at "${path}".` : 'The reply is the list of rows.';
  const evidence = `${plural(sizeOf(best), 'row')} there in the first reply.`;
  const rivals = options.slice(1).filter((option) => option.score > best.score - 2 && sizeOf(option) > 0);
  if (rivals.length === 0) return found(sure('rootPath', text, evidence));
  const others = quoteList(
    rivals.map(({ keys }) => keys.join('.')),
    5,
  );
  return found(unsure('rootPath', text, `${evidence} They could also be at ${others}.`));
}

const singular = (name: string): string => name.replace(/ies$/, 'y').replace(/s$/, '');

const sizeOf = ({ layout, elements }: Option): number => layout?.rows ?? elements.length;

function layoutIn(value: Json, keys: string[], { document, isXml }: Search): Layout | undefined {
  if (isXml) return undefined;
  if (Array.isArray(value))
    return listsLayout(document, keys, value) ?? tablesLayout(value, keys) ?? keyedLayout(value, keys);
  return isJsonObject(value) ? (columnsLayout(value, keys) ?? keyedLayout(value, keys)) : undefined;
}

function optionsIn(value: Json, keys: string[], search: Search): Option[] {
  const { isXml, steps } = search;
  if (keys.length > DEEPEST) return [];
  const map = isJsonObject(value) && !isXml ? mapOption(value, keys) : undefined;
  if (map) return [map];
  const layout = layoutIn(value, keys, search);
  if (layout) {
    // A few values under years or hours are more often a part of a record than its table.
    const score = keys.length === 0 ? 9 : layout.settings?.keyColumn ? -3 : 0;
    return [{ keys: layout.keys, kind: layout.kind, settings: layout.settings, elements: [], layout, score }];
  }
  if (Array.isArray(value)) {
    const [head, second] = value;
    // A description of the page, then its rows.
    if (value.length === 2 && isJsonObject(head) && (Array.isArray(second) || (second === null && 'page' in head))) {
      return [{ keys: [...keys, '1'], kind: 'list', elements: second ?? [], score: 6 }];
    }
    const own: Option = { keys, kind: 'list', elements: value, score: keys.length === 0 ? 9 : 0 };
    const isOneResult = value.length === 1 && isJsonObject(head) && !idKeyOf(head) && isEnvelope(head);
    const inner = isOneResult ? optionsIn(head, [...keys, '0'], search).filter(isNamedAsRows) : [];
    return inner.length ? inner : [own];
  }
  if (!isJsonObject(value)) return [];
  const inner = Object.entries(value)
    .flatMap(([key, child]) => optionsIn(child, [...keys, key], search))
    .map((option) =>
      option.keys.length === keys.length + 1 ? { ...option, score: option.score + standing(value, option) } : option,
    );
  // XML has no brackets, so a list of one looks like a record.
  if (isXml && keys.length > 1 && inner.every((option) => !isNamedAsRows(option)) && isXmlRow(value, keys)) {
    return [{ keys, kind: 'list', elements: [value], score: 0 }];
  }
  const id = idKeyOf(value);
  if (id === undefined || isXml || isEnvelope(value)) return inner;
  // The lists of a record are its columns. An envelope may have an id too, but is not asked for by it.
  if (steps.at(-1) === textOf(value[id] ?? null) || keys.length > 1) return inner.filter(isConnection);
  return inner.filter(
    (option) => isNamedAsRows(option) || option.keys.at(-1) === steps.at(-1) || option.settings?.columnsPath,
  );
}

/** A list is likelier the rows if its object holds nothing else, or states its length. */
function standing(holder: JsonObject, option: Option): number {
  const size = sizeOf(option);
  const isCounted = Object.entries(holder).some(
    ([key, value]) => SIZE_KEY.test(plainName(key)) && countOf(value) === size,
  );
  return isCounted && size > 1 ? 5 : Number(option.keys.length === 1 && Object.keys(holder).length === 1);
}

const isEnvelope = (value: JsonObject): boolean =>
  value.resourceType === 'Bundle' ||
  isJsonObject(value.data) ||
  Object.keys(value).some((key) => ENVELOPE_KEY.test(plainName(key)));
const isNamedAsRows = ({ keys }: RowsPlace): boolean => ROWS_KEY.test(plainName(keys.at(-1) ?? ''));
const isConnection = ({ keys }: RowsPlace): boolean => /^(?:edges|nodes)$/.test(keys.at(-1) ?? '');

function isXmlRow(value: JsonObject, keys: string[]): boolean {
  const [parent = '', name = ''] = keys.slice(-2).map(plainName);
  if (Object.values(value).every((child) => typeof child === 'object')) return /^(?:record|entry)$/.test(name);
  return /^(?:item|entry|record|row|contents|member)$/.test(name) || (parent !== name && singular(parent) === name);
}

/** An object whose values are records of one kind, under keys that are ids rather than names of parts. */
function mapOption(value: JsonObject, keys: string[]): Option | undefined {
  const entries = Object.entries(value);
  const records = entries.flatMap(([key, record]) => (isJsonObject(record) ? [{ key, record }] : []));
  const [first] = records;
  if (!first || records.length < entries.length) return undefined;
  const sampled = records.slice(0, SAMPLED);
  const columns = Object.keys(first.record);
  const isAlike = sampled.every(({ record }) => columns.filter((name) => name in record).length * 2 > columns.length);
  const holdsKey = sampled.every(({ key, record }) => Object.values(record).some((cell) => textOf(cell) === key));
  const hasIdKeys = sampled.every(({ key }) => /\d/.test(key));
  if (!isAlike || !(holdsKey || hasIdKeys || records.length >= 4)) return undefined;
  const elements = Object.values(value);
  const keyed = holdsKey ? undefined : keyColumnFor(elements);
  const layout = keyed && { rows: elements.length, finding: keyed.finding };
  return { keys, kind: 'map', settings: keyed?.settings, layout, elements, score: keys.length === 0 ? 9 : -1 };
}

function scoreOf(option: Option, asked: string[]): number {
  const { keys, elements } = option;
  const names = keys.map(plainName);
  const name = singular(names.at(-1) ?? '');
  const isAsked = name !== '' && asked.at(-1) === name;
  const size = sizeOf(option);
  const hasRecords = size > 0 && elements.slice(0, SAMPLED).every(isJsonObject);
  const weights: [boolean, number][] = [
    [hasRecords, 4 + Math.min(4, Math.log2(size))],
    [hasRecords && isJsonObject(elements[0]) && idKeyOf(elements[0]) !== undefined, 1],
    [isNamedAsRows(option), 5],
    [isAsked, 8],
    [!isAsked && name.length > 2 && asked.slice(-2).some((step) => step.includes(name)), 3],
    [size === 0 && keys.length <= 2, 1.5],
    [size >= 10, 1.5],
    [option.settings?.columnsPath !== undefined, 5],
    [!isAsked && names.some((step) => DECOY_KEY.test(step)), -12],
    [true, -0.5 * keys.length],
  ];
  return weights.reduce((sum, [applies, weight]) => sum + (applies ? weight : 0), 0);
}

function wrapperOf({ keys, kind, elements }: Option): string | undefined {
  if (keys.at(-1) === 'edges' && elements.length === 0) return 'node';
  const [first] = elements;
  if (kind !== 'list' || !isJsonObject(first)) return undefined;
  return Object.keys(first).find((key) =>
    elements.every((element) => {
      const row = isJsonObject(element) ? element[key] : undefined;
      if (!isJsonObject(element) || !isJsonObject(row)) return false;
      const beside = Object.keys(element).filter((other) => other !== key);
      const losesId = idKeyOf(element) !== undefined && idKeyOf(row) === undefined;
      return !losesId && beside.every((other) => WRAPPERS.get(key)?.test(other));
    }),
  );
}

/** The one record of a reply, without the envelope round it. */
function recordKeys(value: Json): string[] {
  if (!isJsonObject(value) || idKeyOf(value)) return [];
  const entries = Object.entries(value);
  const [key, inner] = entries.find(([name]) => entries.length === 1 || /^(?:data|result)$/.test(name)) ?? [];
  return key !== undefined && isJsonObject(inner) ? [key, ...recordKeys(inner)] : [];
}
