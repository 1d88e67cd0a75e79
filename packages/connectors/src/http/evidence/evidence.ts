import { isJsonObject, type Json, maskUrl, shorten, stringifyJson } from '@penstock/model';
import { countOf, flagOf, isRecord, isScalar, nameOf } from './envelope.ts';
import { nextLinkIn } from './links.ts';
import { type Member, membersOf } from './members.ts';
import { type Role, roleOf } from './names.ts';
import { isUsualPageSize } from './page-sizes.ts';

export interface ReplyFacts {
  status: number;
  /** With their names in lower case. */
  headers: Record<string, string>;
  /** A JSON or XML body. Its rows are not looked into. */
  document: Json | undefined;
  isXml?: boolean;
}

/** Something that a reply states beside its rows. */
export interface Statement {
  /** The dotted path, or the header's name. */
  path: string;
  inHeader: boolean;
  value: Json;
}

/** Where the next page starts. A `loose` one may be there on the last page too, and a `faint` one usually is. */
export interface Pointer extends Statement {
  strength: 'firm' | 'loose' | 'faint';
}

export interface Count extends Statement {
  count: number;
}

/** A `bare` total may be a sum, and a `count` the size of one page. Only `exact` and these two can prove a table. */
export interface Total extends Count {
  kind: 'exact' | 'bare' | 'count' | 'lowerBound' | 'estimate';
}

/** What one reply says of the rows beyond it. Whether that stands depends on what has come: see `Account`. */
export interface Evidence {
  /** The firmest first. */
  next: Pointer[];
  /** Flags that say that there is more. */
  more: Statement[];
  /** Says that there are no further pages, which outranks `next`. */
  last?: Statement;
  /** Say that this very page lacks rows. */
  partial: Statement[];
  /** A 206 that states no total. */
  range?: Statement;
  total?: Total;
  pageCount?: Count;
  page?: Count;
  offset?: Count;
  pageSize?: Count;
  /** The longest list in a reply that is itself the row. Its totals count this. */
  wrapped?: Json[];
}

const TOTAL_ROLES: [Role, Total['kind']][] = [
  ['filteredTotal', 'exact'],
  ['total', 'exact'],
  ['bareTotal', 'bare'],
  ['lowerBound', 'lowerBound'],
  ['count', 'count'],
  ['estimate', 'estimate'],
];

export const noEvidence = (): Evidence => ({ next: [], more: [], partial: [] });

export const isUrl = (value: Json): value is string => typeof value === 'string' && /^(?:https?:\/\/|[/?])/.test(value);

export const describe = ({ path, inHeader, value }: Statement): string =>
  `${inHeader ? `the header "${path}"` : `"${path}"`} is ${shorten(stringifyJson(isUrl(value) ? maskUrl(value) : value), 80)}`;

/** Whether `paging.ignore` names the path or header, or something that holds it. */
export const isIgnored = ({ path, inHeader }: Omit<Statement, 'value'>, ignore: readonly string[]): boolean =>
  ignore.some((name) =>
    inHeader ? `${path}.`.toLowerCase().startsWith(`${name}.`.toLowerCase()) : `${path}.`.startsWith(`${name}.`),
  );

export function evidenceOf(reply: ReplyFacts, rootPath?: string, ignore: readonly string[] = []): Evidence {
  const isHeeded = (statement: Omit<Statement, 'value'>): boolean => !isIgnored(statement, ignore);
  const { members, wrapped } = membersOf(reply, rootPath);
  const evidence: Evidence = { ...noEvidence(), wrapped };
  // What a member states may lie inside it, and be ignored by that path.
  const heeded = ignore.length === 0 ? members : members.filter((member) => isHeeded(counted(member) ?? member));
  for (const member of heeded) weigh(evidence, member);
  evidence.next = evidence.next.filter(isHeeded);
  evidence.total = totalAmong(heeded, evidence);
  if (isHeeded({ path: 'content-range', inHeader: true })) weighRange(evidence, reply);
  const link = nextLinkIn(reply.headers.link);
  if (link && isHeeded({ path: 'link', inHeader: true })) {
    const statement = { path: 'link', inHeader: true, value: link.url };
    if (link.isEmpty) evidence.last = statement;
    else evidence.next.unshift({ ...statement, strength: 'firm' });
  }
  evidence.next.sort((one, other) => Number(other.strength === 'firm') - Number(one.strength === 'firm'));
  return evidence;
}

const statementOf = ({ path, inHeader, value }: Statement): Statement => ({ path, inHeader, value });

function siblingOf({ siblings }: Member, ...roles: Role[]): Json | undefined {
  const key = Object.keys(siblings).find((name) => roles.some((role) => role === roleOf(name)));
  return key === undefined ? undefined : siblings[key];
}

/** An element's text, and the value of Elasticsearch's total, go by the name of what holds them. */
function counted(member: Statement): Count | undefined {
  const { value } = member;
  const key = isJsonObject(value) ? ['value', '#text', '$t'].find((name) => name in value) : undefined;
  const count = countOf(key !== undefined && isJsonObject(value) ? value[key] : value);
  if (count === undefined) return undefined;
  return { path: key ? `${member.path}.${key}` : member.path, inHeader: member.inHeader, value: count, count };
}

function weigh(evidence: Evidence, member: Member): void {
  const { role, value, isAboutList, owner } = member;
  const flag = flagOf(value);
  const point = (strength: Pointer['strength'], at: Statement = member): void => {
    const target = targetOf(at);
    if (target) evidence.next.push({ ...target, strength });
  };
  if (role === 'more') {
    const says = flag ?? (/^[01]$/.test(String(value)) ? String(value) === '1' : undefined);
    if (says) evidence.more.push(statementOf(member));
    else if (says === false && isAboutList) evidence.last ??= statementOf(member);
    return;
  }
  if (role === 'next' || (role === 'bareNext' && owner === 'row' && isAboutList && isUrl(value))) point('firm');
  if (!isAboutList || owner === 'row' || (owner === 'parent' && role === 'done')) return;
  switch (role) {
    case 'partial':
      if (flag) evidence.partial.push(statementOf(member));
      return;
    case 'lost':
      if (countOf(value)) evidence.partial.push(statementOf(member));
      return;
    case 'warnings':
      if (/results? (?:\w+ )?truncated/i.test(stringifyJson(value))) evidence.partial.push(statementOf(member));
      return;
    case 'cut':
    case 'moreOfSome':
      if (flag) evidence.more.push(statementOf(member));
      return;
    case 'last':
    case 'done':
      if (flag === false) evidence.more.push(statementOf(member));
      else if (flag && role === 'last') evidence.last ??= statementOf(member);
      return;
    case 'remaining':
      // A bare `pending` counts rows only in CouchDB's feed of changes.
      if (countOf(value) && (!member.path.endsWith('pending') || 'last_seq' in member.siblings))
        evidence.more.push(statementOf(member));
      return;
    case 'bareNext':
      if (flag) evidence.more.push(statementOf(member));
      // The next episode or post is a thing, and no page.
      else if (!(isJsonObject(value) && owner && isRecord(value))) point('firm');
      return;
    case 'links':
      for (const link of nextAmong(member)) point('firm', link);
      return;
    case 'cursor':
    case 'position':
    case 'offset':
      if (role === 'offset' && countOf(value) !== undefined) evidence.offset ??= counted(member);
      else if (isToken(member)) point(role === 'position' || siblingOf(member, 'edge') ? 'faint' : 'loose');
      return;
    case 'barePageCount':
      if (siblingOf(member, 'page', 'pageSize', 'bareNext', 'count') !== undefined)
        evidence.pageCount ??= counted(member);
      return;
    case 'pageCount':
      if (flag === false) evidence.more.push(statementOf(member));
      evidence.pageCount ??= counted(member);
      return;
    case 'page':
    case 'pageSize':
      evidence[role] ??= counted(member);
  }
}

function isToken({ role, path, value }: Member): boolean {
  // MediaWiki's is an object of parameters.
  if (isJsonObject(value)) return path.endsWith('continue');
  if (role === 'offset' && !path.toLowerCase().endsWith('offset')) return false;
  // A bare number is more often where this page starts, and a time the bound of the query.
  return typeof value === 'string' && !/^(?:[-+]?[\d.:]+|\d{4}-\d\d-\d\d.*)$/.test(value);
}

function nextAmong({ path, value }: Member): Statement[] {
  return [value].flat().flatMap((link, place) => {
    if (!isJsonObject(link) || (link.rel ?? link.relation ?? link['@rel']) !== 'next') return [];
    const key = ['href', 'url', 'uri', '@href'].find((name) => name in link) ?? 'href';
    return {
      path: `${path}${Array.isArray(value) ? `.${place}` : ''}.${key}`,
      inHeader: false,
      value: link[key] ?? null,
    };
  });
}

const leadsNowhere = (value: Json): boolean =>
  isScalar(value)
    ? /^(?:|0|-1|null|none|false|undefined)$/i.test(String(value))
    : !Object.values(value ?? {}).some((child) => !leadsNowhere(child));

/** The value itself, or the link or token inside it. */
function targetOf(statement: Statement): Statement | undefined {
  const { path, inHeader, value } = statement;
  if (leadsNowhere(value)) return undefined;
  if (!isJsonObject(value)) return statementOf(statement);
  const keys = Object.keys(value).filter((key) => !key.startsWith('@') || key === '@href');
  // A link whose address is null keeps its title, and OAI-PMH ends with a token that has only attributes.
  const key =
    keys.find((name) => /^(?:href|ur[il]|link|text)$/.test(nameOf(name))) ?? (keys.length === 1 ? keys[0] : undefined);
  if (key === undefined) return keys.length === 0 ? undefined : statementOf(statement);
  const inner = value[key] ?? null;
  if (isScalar(inner) || inner === null) return targetOf({ path: `${path}.${key}`, inHeader, value: inner });
  return statementOf(statement);
}

function totalAmong(members: Member[], evidence: Evidence): Total | undefined {
  for (const [role, kind] of TOTAL_ROLES) {
    for (const member of members) {
      const total = member.role === role && member.isAboutList && counted(member);
      if (!total || !countsRows(member, total.count, evidence)) continue;
      const exactness = siblingOf(
        isJsonObject(member.value) ? { ...member, siblings: member.value } : member,
        'exactness',
      );
      const isBound = exactness === 'gte' || flagOf(exactness) === false;
      const isPlain = kind === 'bare' && (member.inHeader || exactness !== undefined);
      return { ...total, kind: isBound ? 'lowerBound' : isPlain ? 'exact' : kind };
    }
  }
  return undefined;
}

function countsRows(member: Member, count: number, { offset, page, pageSize }: Evidence): boolean {
  const { role, owner, path } = member;
  const isPaged = (offset ?? page ?? pageSize) !== undefined;
  if (!isPaged && (owner === 'row' || (owner === 'parent' && /(?:^|\.)(?:total|count)$/i.test(path)))) return false;
  if (role === 'bareTotal') return isPaged || siblingOf(member, 'money') === undefined;
  if (role !== 'count') return true;
  if (/items$/i.test(path)) return siblingOf(member, 'barePageCount') !== undefined;
  // With `start` and no limit, as LinkedIn has it, a count is how many rows were asked for.
  return !(offset && /^paging\.|start$/.test(offset.path) && !pageSize && isUsualPageSize(count));
}

function weighRange(evidence: Evidence, { status, headers }: ReplyFacts): void {
  const value = headers['content-range'];
  const [, unit, end, size] = /^(?:([\w-]+)[ =])?(?:\d+-(-?\d+)|\*)\s*\/\s*(\d+|\*)$/.exec(value ?? '') ?? [];
  const statement = { path: 'content-range', inHeader: true, value: value ?? null };
  const count = countOf(size);
  if (count === undefined) {
    if (status === 206) evidence.range = statement;
  } else if (unit !== 'bytes') {
    evidence.total = { ...statement, count, kind: 'exact' };
  } else if (Number(end) + 1 < count) {
    evidence.more.push(statement);
  }
}
