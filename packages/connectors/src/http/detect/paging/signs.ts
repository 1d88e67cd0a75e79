import { isJsonObject, type Json, plainName } from '@penstock/model';
import { countOf } from '../../evidence/envelope.ts';
import { type Evidence, evidenceOf, type Statement } from '../../evidence/evidence.ts';
import { roleOf } from '../../evidence/names.ts';
import { isUsualPageSize } from '../../evidence/page-sizes.ts';
import { bodyPath, nameOf } from '../jsonata.ts';
import type { Sample, Source } from '../source.ts';

/** A value that a reply states beside its rows, in its body or a header. */
export interface Fact {
  /** The key as it is spelled, and plain. */
  key: string;
  name: string;
  /** The plain names of the keys that lead to it, joined. */
  context: string;
  value: Json;
  /** The dotted path, or the header's name. */
  path: string;
  inHeader: boolean;
  expression: string;
}

/** What a reply says about the pages after it, as a run reads it, in the terms that a setting needs. */
export interface Signs {
  /** All values beside the rows. An empty one is no sign to a run, but shows where a next page would be offered. */
  facts: Fact[];
  evidence: Evidence;
  total: Fact | undefined;
  /** True while there is more. */
  more: Fact | undefined;
  /** True on the last page. */
  last: Fact | undefined;
  pageCount: Fact | undefined;
  page: Fact | undefined;
  offset: Fact | undefined;
  /** Undefined where it says neither that there is more nor that there is not. */
  saysMore: boolean | undefined;
}

const DEEPEST = 5;
const UNRELATED = /^(?:shards|facets?\w*|aggregations|included|includes|ratelimit\w*|extensions|debug)$/;

export const countIn = (fact: Fact | undefined): number | undefined => countOf(fact?.value);

export const describeFact = ({ path, inHeader }: Fact): string => (inHeader ? `the header ${path}` : `"${path}"`);

export function signsOf(sample: Sample, { place, rootPath }: Source): Signs {
  const facts = [...bodyFacts(sample.document, place?.keys ?? []), ...headerFacts(sample.headers)];
  const evidence = evidenceOf({ ...sample, isXml: sample.page?.format === 'xml' }, rootPath);
  const factOf = (statement: Statement | undefined): Fact | undefined => {
    const fact = facts.find(({ path, inHeader }) => path === statement?.path && inHeader === statement.inHeader);
    return fact && statement && { ...fact, value: 'count' in statement ? Number(statement.count) : statement.value };
  };
  const { more, last, partial, total, pageCount } = evidence;
  const { length } = sample.rows;
  const isOn = (statement: Statement | undefined): boolean => /^(?:true|1)$/i.test(String(statement?.value));
  const isOff = (statement: Statement | undefined): boolean => /^(?:false|0)$/i.test(String(statement?.value));
  const isAbove = total !== undefined && total.kind !== 'estimate' && total.count > length;
  // A total that equals a full page may count only that page.
  const isReached = total?.count === length && (total.kind === 'exact' || total.kind === 'bare');
  const saysAll = last !== undefined || (isReached && !isUsualPageSize(length)) || (pageCount?.count ?? 2) <= 1;
  const saysMore = more.length > 0 || partial.length > 0 || isAbove || (pageCount?.count ?? 0) > 1;
  return {
    facts,
    evidence,
    total: (isAbove && total.kind !== 'lowerBound') || isReached ? factOf(total) : undefined,
    // A flag such as `truncated` says nothing of further pages when it is false, so it cannot end paging.
    more: factOf(
      more.find((flag) => isOn(flag) && roleOf(flag.path.split('.').at(-1) ?? '') === 'more') ??
        (isOff(last) ? last : undefined),
    ),
    last: factOf(more.find(isOff) ?? (isOn(last) ? last : undefined)),
    pageCount: factOf(pageCount),
    // Spring calls the page `number`.
    page: factOf(evidence.page) ?? facts.find((fact) => fact.name === 'number' && countIn(fact) !== undefined),
    offset: factOf(evidence.offset) ?? facts.find((fact) => fact.name === 'from' && countIn(fact) !== undefined),
    saysMore: saysMore || (saysAll ? false : undefined),
  };
}

/** The nearest to the rows come first, as a document may hold several lists, each with its own paging. */
function bodyFacts(document: Json | undefined, rowKeys: string[]): Fact[] {
  const found: { fact: Fact; shared: number }[] = [];
  const visit = (value: Json, keys: string[], shared: number): void => {
    const isOnWayToRows = shared === keys.length;
    if (isOnWayToRows && keys.length === rowKeys.length) return;
    if (!isOnWayToRows) found.push({ fact: factAt(keys, value), shared });
    if (keys.length - shared >= DEEPEST || !(isJsonObject(value) || (isOnWayToRows && Array.isArray(value)))) return;
    for (const [key, child] of Object.entries(value)) {
      const leadsOn = isOnWayToRows && key === rowKeys[shared];
      // Of a previous page, only the link is of use.
      const isOfPrevious = /^prev/.test(plainName(keys.at(-1) ?? '')) && !/^(?:href|ur[il])$/.test(key);
      if (leadsOn || !(isOfPrevious || UNRELATED.test(plainName(key))))
        visit(child, [...keys, key], shared + Number(leadsOn));
    }
  };
  if (document !== undefined) visit(document, [], 0);
  return found.sort((one, other) => other.shared - one.shared).map(({ fact }) => fact);
}

export function factAt(keys: string[], value: Json): Fact {
  // An element's text, and the value of Elasticsearch's total, go by the name of what holds them.
  const key = keys.findLast((step) => !/^(?:#text|value|\$t)$/.test(step)) ?? '';
  const context = keys.map(plainName).join('.');
  return {
    key,
    name: plainName(key),
    context,
    value,
    path: keys.join('.'),
    inHeader: false,
    expression: bodyPath(keys),
  };
}

function headerFacts(headers: Record<string, string>): Fact[] {
  return Object.entries(headers)
    .filter(
      ([key, value]) => !/rate-?limit|^access-control|^x-(?:nextjs|amz-|goog-)/.test(key) && !value.startsWith('bytes'),
    )
    .map(([key, value]) => {
      const name = plainName(key);
      return { key, name, context: name, value, path: key, inHeader: true, expression: `headers.${nameOf(key)}` };
    });
}
