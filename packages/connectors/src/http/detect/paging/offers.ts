import { isJsonObject, type Json, textOf, valueAt } from '@penstock/model';
import { CURSOR_KEY, cursorParameters, NOT_CURSOR_KEY } from '../../conventions.ts';
import { nextLinkIn } from '../../evidence/links.ts';
import type { PagingDocument } from '../../settings/paging.ts';
import { cursorVariable, graphqlQuery } from '../graphql.ts';
import { nameOf } from '../jsonata.ts';
import { formOf, jsonBodyOf, type Slot, slotOf } from '../parameters.ts';
import { nextLinkExpression } from '../web-page.ts';
import { NEXT_LINK, rowCountExpression } from './conditions.ts';
import { connectionField } from './connections.ts';
import { counterNames } from './guesses.ts';
import { type Candidate, type Plan, type Probe, settingOf } from './plan.ts';
import { countIn, describeFact, type Fact, factAt } from './signs.ts';
import { slotsFor } from './slots.ts';

const URL_LIKE = /^(?:https?:\/\/|\.{0,2}\/[\w-]+(?:[/?.]|$)|\?\S+=|[\w./-]+\?\S+=)/;
const NEXT_URL = /(?:^|\.)(?:next\w*|after(?:ur[il]|link)|older\w*|moreur[il])(?:\.(?:href|ur[il]|link|path|id))?$/;
const PLAIN_CURSOR =
  /^(?:next(?:page|results?)?(?:cursor(?:mark)?|token|offset|marker|key|start|id|number|continuationtoken)?|endcursor|aftercursor|(?:continuation|resumption)(?:token)?|lastevaluatedkey)$/;
const PAGING_PARENT = /(?:pag\w*|meta\w*|cursors?|next|data)\.(?:after|cursor|continue|startingafter)$/;
/** Take a cursor that is a time or an id. */
const BOUNDS = ['until', 'from', 'since', 'before', 'start'];
const LIKELY_NAMES = 3;
/** With no cursor to send, a server shows which parameter it reads by stumbling over this. */
const MADE_UP_CURSOR = 'penstock';

const isNothing = (value: Json): boolean => value === null || value === false || value === '' || value === 'null';
const isUrl = ({ name, value }: Fact): boolean =>
  typeof value === 'string' && !isNothing(value) && (URL_LIKE.test(value) || /(?:ur[il]|link|href)$/.test(name));
const saysLast = ({ signs }: Probe): boolean => signs.evidence.last !== undefined;
const expression = (next: string): Plan => ({ paging: { type: 'expression', next } });
const ifGiven = (value: string, request: string): Plan => expression(`($next := ${value}; $next ? ${request})`);

/** The ways to a next page that the reply itself holds out. */
export function offersIn(probe: Probe): Candidate[] {
  return [linkHeader, nextUrls, linkList, webLink, continuation, resumption, cursors, continuePath].flatMap((rule) =>
    rule(probe),
  );
}

function linkHeader(probe: Probe): Candidate[] {
  const link = nextLinkIn(probe.first.headers.link);
  if (link === undefined) return [];
  const plans = urlPlans(probe, link.url, { paging: { type: 'link' } }, NEXT_LINK);
  return [
    { evidence: 'the Link header has a rel="next"', plans, likely: plans.length, plain: true, dormant: link.isEmpty },
  ];
}

/** A server behind a proxy may know neither its own host nor the start of its path. Its query is right all the same. */
function urlPlans({ request, first }: Probe, link: string, asGiven: Plan, value: string): Plan[] {
  const [own, target] = [new URL(first.url), URL.parse(link, first.url)];
  const isElsewhere = target?.origin !== own.origin;
  const isSameList = target?.search && (own.pathname.endsWith(target.pathname) || !isElsewhere);
  if (!isSameList || request.method !== 'GET' || (!isElsewhere && own.pathname === target.pathname)) return [asGiven];
  const byQuery = ifGiven(value, '{"url": "?" & $substringAfter($next, "?")}');
  // Credentials would not go to another origin, and an inner host name may not resolve.
  return own.pathname.endsWith(target.pathname) ? [byQuery, asGiven] : [asGiven, byQuery];
}

function nextUrls(probe: Probe): Candidate[] {
  const { facts } = probe.signs;
  const named = facts.filter(({ context }) => NEXT_URL.test(context));
  const isWhole = ({ value }: Fact): number => Number(/^https?:/.test(textOf(value)));
  const live = named.filter(isUrl).sort((one, other) => isWhole(other) - isWhole(one));
  const hasPrevious = facts.some(
    ({ name, value }) => name === 'previous' && (value === null || typeof value === 'string'),
  );
  const dormant = named.filter(
    ({ context, value }) =>
      isNothing(value) && (/link|ur[il]|href/.test(context) || (context === 'next' && hasPrevious)),
  );
  return [...live, ...dormant].slice(0, 2).map((fact) => {
    // Mailgun has a next link on every page, and ends with one without rows.
    const isEverOffered = fact.path === 'paging.next' && facts.some(({ path }) => path === 'paging.first');
    const offered = isEverOffered ? `${rowCountExpression(probe)} > 0 ? ${fact.expression}` : fact.expression;
    const asGiven =
      fact.inHeader || isEverOffered
        ? ifGiven(offered, '{"url": $next}')
        : { paging: { type: 'next-url' as const, path: fact.path } };
    const plans = isUrl(fact) ? urlPlans(probe, textOf(fact.value), asGiven, offered) : [asGiven];
    const isDormant = !isUrl(fact) || saysLast(probe);
    return {
      evidence: `${describeFact(fact)} is for the next page's URL`,
      plans,
      likely: plans.length,
      plain: true,
      dormant: isDormant,
    };
  });
}

/** Atom, FHIR, OGC and Spring list their links, each with its relation. */
function linkList(probe: Probe): Candidate[] {
  return probe.signs.facts
    .filter(({ name }) => /^links?$/.test(name))
    .flatMap((fact): Candidate[] => {
      const links = [fact.value].flat().filter(isJsonObject);
      const [relation, target] = [/^@?rel(?:ation)?$/, /^@?(?:href|ur[il])$/].map((key) =>
        links.flatMap((link) => Object.keys(link)).find((name) => key.test(name)),
      );
      if (!relation || !target) return [];
      // FHIR's XML puts each text into an attribute.
      const inner = links.some((link) => isJsonObject(link[relation])) ? ['@value'] : [];
      const read = (link: Json | undefined, key: string) => valueAt(link ?? null, [key, ...inner].join('.'));
      const step = (key: string): string => [key, ...inner].map(nameOf).join('.');
      const url = read(
        links.find((link) => read(link, relation) === 'next'),
        target,
      );
      const value = `(${fact.expression}[${step(relation)} = "next"].${step(target)})[0]`;
      const asGiven = ifGiven(value, '{"url": $next}');
      const plans = typeof url === 'string' ? urlPlans(probe, url, asGiven, value) : [asGiven];
      const evidence = `${describeFact(fact)} lists links, where the next page has the relation "next"`;
      return [{ evidence, plans, likely: plans.length, plain: true, dormant: typeof url !== 'string' }];
    });
}

function webLink({ first }: Probe): Candidate[] {
  const link = first.html && nextLinkExpression(first.html);
  if (!link) return [];
  return [
    { evidence: 'the web page links to a next one', plans: [ifGiven(link, '{"url": $next}')], likely: 1, plain: true },
  ];
}

/** Dropbox takes its cursor, and nothing else, at a path of its own. */
function continuePath({ request, signs, mayRepeat }: Probe): Candidate[] {
  const [cursor, more] = ['cursor', 'has_more'].map((path) => signs.facts.find((fact) => fact.path === path));
  const { pathname } = new URL(request.url);
  if (!mayRepeat || !jsonBodyOf(request) || !cursor || !more || !/^[\w/]+\/list\w*$/.test(pathname)) return [];
  const next = `{"url": "${pathname}/continue", "headers": {"Content-Type": "application/json"}, "body": $string({"cursor": body.cursor})}`;
  const plans = [expression(`body.has_more ? ${next}`)];
  return [
    {
      evidence: 'a list with "cursor" and "has_more" may go on at "/continue"',
      plans,
      likely: 1,
      plain: pathname.endsWith('/list_folder'),
      dormant: !more.value,
    },
  ];
}

/** Keys of an earlier continuation are taken out, since they would name a place that is passed. */
export function latestContinuation(value: string, part: 'query' | 'body'): PagingDocument {
  const earlier = `[$keys($last.${part}).{$: null}]`;
  return ifGiven(value, `{"${part}": $merge($append(${earlier}, $next))}`).paging;
}

/** MediaWiki, and those like it, give the next request's parameters as an object. */
function continuation({ signs, request }: Probe): Candidate[] {
  const fact = signs.facts.find(
    ({ name, value }) => /^(?:continue|nextpageparams|nextparams)$/.test(name) && isJsonObject(value),
  );
  if (!fact) return [];
  const plans = [{ paging: latestContinuation(fact.expression, formOf(request) ? 'body' : 'query') }];
  return [
    { evidence: `${describeFact(fact)} holds the parameters of the next request`, plans, likely: 1, plain: true },
  ];
}

/** OAI-PMH allows no other parameter beside its token. */
function resumption({ signs, request }: Probe): Candidate[] {
  const fact = signs.facts.findLast(({ name }) => name === 'resumptiontoken');
  const verb = new URL(request.url).searchParams.get('verb');
  if (!fact || !verb || !/^\w+$/.test(verb)) return [];
  const element = fact.expression.replace(/\.`#text`$/, '');
  const value = `$type(${element}) = "object" ? ${element}.\`#text\` : ${element}`;
  const plans = [ifGiven(value, `{"url": "?verb=${verb}", "query": {"resumptionToken": $next}}`)];
  return [{ evidence: `${describeFact(fact)} resumes the list`, plans, likely: 1, plain: true }];
}

function isCursor(fact: Fact): boolean {
  const { name, context, value } = fact;
  if (Array.isArray(value) || value === true || (isUrl(fact) && /^https?:|\?/.test(textOf(value)))) return false;
  if (isJsonObject(value)) return name === 'lastevaluatedkey';
  if (/link|ur[il]|href/.test(name) || NOT_CURSOR_KEY.test(name) || context.includes('lastevaluatedkey.')) return false;
  const isOpaque = typeof value === 'string' && value !== '' && countIn(fact) === undefined;
  const isUnderNext = /(?:^|\.)next(?:page)?\.(?:page|offset|start|skip|key|id)$/.test(context);
  return (
    CURSOR_KEY.test(name) ||
    /^last(?:seq|id)$/.test(name) ||
    isUnderNext ||
    /.offset$/.test(name) ||
    (/^(?:offset|end)$/.test(name) && isOpaque && !/^\d{4}-/.test(value))
  );
}

function cursors(probe: Probe): Candidate[] {
  const isFirm = (at: string): boolean =>
    probe.signs.evidence.next.some(({ path, strength }) => path === at && strength === 'firm');
  const isPlain = ({ name, context, path }: Fact): boolean =>
    isFirm(path) || PLAIN_CURSOR.test(name) || PAGING_PARENT.test(context) || /.offset$/.test(name);
  const rank = (fact: Fact): number => Number(isPlain(fact)) + 2 * Number(!isNothing(fact.value));
  const facts = [
    ...probe.signs.facts
      .filter(
        (fact) =>
          isCursor(fact) || (isFirm(fact.path) && !isUrl(fact) && !isJsonObject(fact.value) && fact.path !== 'link'),
      )
      .sort((one, other) => rank(other) - rank(one))
      .slice(0, 3),
    ...rowCursor(probe),
  ];
  const candidates = facts.map((fact) => {
    const dormant = isNothing(fact.value) || saysLast(probe) || /^(?:0|-1)$/.test(textOf(fact.value));
    return {
      evidence: `${describeFact(fact)} is for the next page's cursor`,
      plans: cursorPlans(probe, fact),
      likely: isPlain(fact) ? LIKELY_NAMES : 1,
      value: isNothing(fact.value) ? MADE_UP_CURSOR : fact.value,
      plain: isPlain(fact),
      dormant,
    };
  });
  return candidates.filter(({ plans }) => plans.length > 0);
}

/** GraphQL edges, and some rows, each have the cursor that follows them. */
function rowCursor({ source, first }: Probe): Fact[] {
  const keys = [...(source.place?.keys ?? []), '-1'];
  const last = source.place?.kind === 'list' ? valueAt(first.document ?? null, keys.join('.')) : undefined;
  const entries = isJsonObject(last) ? Object.entries(last) : [];
  return entries
    .filter(([key]) => /^_?(?:cursor|paging_token)$/.test(key))
    .map(([key, value]) => factAt([...keys, key], value));
}

function cursorPlans(probe: Probe, fact: Fact): Plan[] {
  const { request } = probe;
  const from = fact.inHeader ? { header: fact.path } : { path: fact.path };
  const planFor = (slot: Slot): Plan => ({ slot, paging: { type: 'cursor', ...settingOf(slot), ...from } });
  if (graphqlQuery(request)) {
    const variable = cursorVariable(request, connectionField(probe));
    return variable ? [planFor({ param: `variables.${variable}`, in: 'body' })] : [];
  }
  const names = cursorNames(probe, fact);
  const pasted = probe.positions.filter(({ kind }) => kind === 'cursor').map(slotOf);
  // Heroku's Next-Range goes back as Range.
  const headers = fact.inHeader ? [fact.key.replace(/^next-(?=range$)/, '')] : [];
  const asHeader = headers.map((param): Slot => ({ param, in: 'header' }));
  const likelier = slotsFor(probe, names);
  const otherPlace = likelier[0]?.in === 'query' ? (jsonBodyOf(request) ? 'body' : undefined) : 'query';
  const other = otherPlace ? names.slice(0, 1).map((param): Slot => ({ param, in: otherPlace })) : [];
  return [...pasted, ...likelier.slice(0, 2), ...asHeader, ...other, ...likelier.slice(2)].map(planFor);
}

function cursorNames(probe: Probe, fact: Fact): string[] {
  const { first, signs, request } = probe;
  const count = countIn(fact);
  const says = (name: string, value: string): boolean =>
    signs.facts.some((other) => other.name === name && other.value === value);
  const isOffset = /offset|skip/.test(fact.name) || count === first.rows.length;
  const isPage =
    /page(?:number|no)?$|^next$/.test(fact.name) &&
    (count === undefined ? fact.name !== 'next' || signs.pageCount !== undefined : count <= 2);
  const counters = isPage ? counterNames(probe, 'page') : isOffset ? counterNames(probe, 'offset') : [];
  const isOneBased = count === first.rows.length + 1;
  const byKey = cursorParameters(fact.key);
  const own = /^next$|page$/.test(fact.name) ? [] : byKey.slice(0, 1);
  const known =
    says('object', 'list') && request.method === 'POST' && fact.name === 'nextcursor' ? ['start_cursor'] : [];
  const afterwards = isOneBased ? counterNames(probe, 'offset') : [];
  return [...new Set([...known, ...own, ...counters.slice(0, 2), ...byKey, ...counters, ...afterwards, ...BOUNDS])];
}
