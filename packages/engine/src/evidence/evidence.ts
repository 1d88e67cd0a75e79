import { isJsonObject, type Json, type JsonObject, parseJson, shorten, stringifyJson } from '@penstock/model';
import { countOf, envelopeOf, flagOf, type Holder, isRecord, isScalar, nameOf } from './envelope.ts';
import { nextLinkIn } from './links.ts';
import { type Role, roleOf, topicOf } from './names.ts';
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

interface Member extends Statement {
  role: Role;
  siblings: JsonObject;
  /** It lies on the way to the rows, or in an object that speaks of their list. */
  isAboutList: boolean;
  /** It is a field of a thing with an id. */
  isOwn: boolean;
}

const DEEPEST = 4;
const TOTAL_ROLES: [Role, Total['kind']][] = [
  ['filteredTotal', 'exact'],
  ['total', 'exact'],
  ['bareTotal', 'bare'],
  ['lowerBound', 'lowerBound'],
  ['count', 'count'],
  ['estimate', 'estimate'],
];

export const describe = ({ path, inHeader, value }: Statement): string =>
  `${inHeader ? `the header ${path}` : path} is ${shorten(stringifyJson(value), 80)}`;

/** Whether `paging.ignore` names the path or header, or something that holds it. */
export const isIgnored = ({ path, inHeader }: Omit<Statement, 'value'>, ignore: readonly string[]): boolean =>
  ignore.some((name) => `${path}.`.startsWith(`${inHeader ? name.toLowerCase() : name}.`));

export function evidenceOf(reply: ReplyFacts, rootPath?: string, ignore: readonly string[] = []): Evidence {
  const evidence: Evidence = { next: [], more: [], partial: [] };
  const isHeeded = (statement: Omit<Statement, 'value'>): boolean => !isIgnored(statement, ignore);
  const { holders, isRow } = envelopeOf(reply.document, rootPath);
  const [top] = holders;
  const root = top && isRow && reply.isXml ? (rootElementOf(top) ?? top) : top;
  if (root && isRow) evidence.wrapped = longestListIn(root.object, DEEPEST);

  const members: Member[] = [];
  // A reply that is one row, and holds no list, has only columns.
  if (!isRow) for (const holder of holders.toReversed()) addMembers(members, holder);
  else if (root && evidence.wrapped) addMembers(members, root, evidence.wrapped);
  addHeaders(members, reply.headers);
  const heeded = members.filter(isHeeded);
  for (const member of heeded) weigh(evidence, member);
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

function rootElementOf(top: Holder): Holder | undefined {
  const [name, object] = Object.entries(top.object)[0] ?? [];
  return isJsonObject(object) ? { ...top, object, prefix: `${name}.` } : undefined;
}

function longestListIn(object: JsonObject, depth: number): Json[] | undefined {
  let longest: Json[] | undefined;
  for (const [key, value] of Object.entries(object)) {
    if (typeof value !== 'object' || topicOf(key) === 'other' || roleOf(key) === 'links') continue;
    const list = isJsonObject(value) && depth > 1 ? longestListIn(value, depth - 1) : value;
    if (Array.isArray(list) && list.length > (longest?.length ?? 0)) longest = list;
  }
  return longest;
}

function addMembers(members: Member[], { object, prefix, leadsOn, isOneOfMany }: Holder, wrapped?: Json[]): void {
  const visit = (siblings: JsonObject, at: string, isAboutList: boolean, inRecord: boolean, depth: number): void => {
    const isOwn = inRecord || isRecord(siblings);
    for (const key of Object.keys(siblings)) {
      const value = siblings[key] ?? null;
      if (value === null || (typeof value === 'object' && (value === leadsOn || value === wrapped))) continue;
      const role = roleOf(key);
      if (role && (!isOneOfMany || role === 'partial'))
        members.push({ role, path: at + key, inHeader: false, value, siblings, isAboutList, isOwn });
      if (isOneOfMany || !isJsonObject(value) || depth === DEEPEST) continue;
      const topic = topicOf(key);
      const list = longestListIn(value, DEEPEST);
      const holdsRows = wrapped !== undefined && list === wrapped;
      // Another list has its own paging.
      if (topic === 'other' || (!topic && !holdsRows && isJsonObject(list?.[0]))) continue;
      visit(value, `${at}${key}.`, isAboutList && (holdsRows || topic === 'list'), isOwn && !topic, depth + 1);
    }
  };
  visit(object, prefix, true, false, 0);
}

function addHeaders(members: Member[], headers: Record<string, string>): void {
  const add = (key: string, path: string, value: Json): void => {
    const role = roleOf(key);
    if (role && role !== 'links')
      members.push({ role, path, inHeader: true, value, siblings: headers, isAboutList: true, isOwn: false });
  };
  for (const name of Object.keys(headers)) add(name, name, headers[name] ?? '');
  // ASP.NET's custom is one header that holds them all.
  for (const [key, value] of Object.entries(objectIn(headers['x-pagination']))) add(key, `x-pagination.${key}`, value);
}

function objectIn(text: string | undefined): JsonObject {
  if (!text?.startsWith('{')) return {};
  try {
    const value = parseJson(text);
    return isJsonObject(value) ? value : {};
  } catch {
    return {};
  }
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
  const { role, value, isAboutList, isOwn } = member;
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
  if (role === 'next') point('firm');
  if (!isAboutList || isOwn) return;
  switch (role) {
    case 'partial':
      if (flag) evidence.partial.push(statementOf(member));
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
      else point('firm');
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
  if (key === undefined)
    return keys.length === 0 || (isRecord(value) && roleOf(path) === 'bareNext') ? undefined : statementOf(statement);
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

function countsRows(member: Member, count: number, { offset, page, pageSize, wrapped }: Evidence): boolean {
  const { role, isOwn, path } = member;
  const isPaged = (offset ?? page ?? pageSize) !== undefined;
  if (isOwn && !isPaged && (wrapped || role === 'count')) return false;
  if (role === 'bareTotal') return isPaged || siblingOf(member, 'money') === undefined;
  if (role !== 'count') return true;
  if (/items$/i.test(path)) return siblingOf(member, 'barePageCount') !== undefined;
  // Beside a position and with no limit, a count is how many rows were asked for.
  return !(isPaged && !pageSize && isUsualPageSize(count));
}

function weighRange(evidence: Evidence, { status, headers }: ReplyFacts): void {
  const value = headers['content-range'];
  const [, unit, end, size] = /^(?:([\w-]+)[ =])?(?:\d+-(-?\d+)|\*)\/(\d+|\*)$/.exec(value ?? '') ?? [];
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
