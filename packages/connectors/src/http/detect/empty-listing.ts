import { isJsonObject, type Json, type JsonObject, plainName, valueAt } from '@penstock/model';
import { TOTAL_KEY } from '../conventions.ts';
import { type Finding, sure, unsure } from './finding.ts';
import { idKeyOf } from './identity.ts';
import { bodyPath } from './jsonata.ts';
import type { RowsPlace } from './place.ts';

/** Where well-known kinds of XML listing have their rows, by the name of the outer element. */
const KNOWN_ROWS = new Map([
  ['ListBucketResult', 'Contents'],
  ['ListVersionsResult', 'Version'],
  ['feed', 'entry'],
  ['rss', 'channel.item'],
  ['urlset', 'url'],
]);
const COUNT_KEY = /^(?:(?:key|item|record|result|row)?count|resultsizeestimate)$/;
const LISTING_KEY = /^(?:istruncated|hasmore|next(?:marker|token|cursor|pagetoken|synctoken)|max(?:keys|results))$/;
const PLURAL = /[^su]s$|list$|set$/i;

const isEmpty = (value: Json): boolean =>
  value === null || value === '' || (isJsonObject(value) && Object.keys(value).length === 0);

function saysNoRows(value: JsonObject, depth = 2): boolean {
  return Object.entries(value).some(([key, child]) => {
    const name = plainName(key);
    if (isJsonObject(child)) return depth > 1 && /meta|pag|info/.test(name) && saysNoRows(child, depth - 1);
    return LISTING_KEY.test(name) || ((COUNT_KEY.test(name) || TOTAL_KEY.test(name)) && String(child) === '0');
  });
}

/** A reply that lists nothing and so has no list at all, which must not pass for a record. */
export function emptyListing(document: Json, isXml: boolean): { place: RowsPlace; findings: Finding[] } | undefined {
  if (!isJsonObject(document)) return undefined;
  const [name = '', root = null] = isXml ? (Object.entries(document)[0] ?? []) : ['', document];
  const known = KNOWN_ROWS.get(name);
  const at = (keys: string[], kind: 'list' | 'map', evidence: string) => ({
    place: { keys, kind },
    findings: [sure('rootPath', `The listing is empty. Its rows will be in "${keys.join('.')}".`, evidence)],
  });
  if (known) return at([name, ...known.split('.')], 'list', `That is where a "${name}" has them.`);
  if (isXml && isEmpty(root)) return at([name], 'map', 'The reply is that element alone.');
  if (!isJsonObject(root) || idKeyOf(root)) return undefined;

  const isQuery = Object.entries(root).some(([key, child]) => /^queryresponse$/i.test(key) && isEmpty(child));
  const hasOnlyAttributes = Object.keys(root).every((key) => key.startsWith('@')) && (!isXml || PLURAL.test(name));
  if (!saysNoRows(root) && !isQuery && !hasOnlyAttributes) return undefined;
  const holders = Object.keys(root).filter((key) => PLURAL.test(key) && isEmpty(valueAt(root, key) ?? null));
  if (isXml && holders.length === 1) return at([name, ...holders], 'map', 'It is the one empty list of the reply.');

  // Rows will show as objects that are not there today.
  const objects = `$count(${bodyPath(isXml ? [name] : [])}.**[$type($) = "object"])`;
  const message = 'The listing has rows now. Remove filter and set rootPath, or detect the source again.';
  const filter = `${objects} > ${objectsIn(root)} ? $error("${message}") : []`;
  const text =
    'The listing is empty and does not show where its rows will be. Once it has some, a run stops: detect it again then.';
  return {
    place: { keys: [], kind: 'unknown', settings: { filter } },
    findings: [unsure('rootPath', text, 'The reply holds no list and no id.')],
  };
}

function objectsIn(value: Json): number {
  if (!isJsonObject(value) && !Array.isArray(value)) return 0;
  return Object.values(value).reduce((sum: number, child) => sum + objectsIn(child), Number(isJsonObject(value)));
}
