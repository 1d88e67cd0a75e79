import { isJsonObject, plainName } from '@penstock/model';
import { isOneOf, OFFSET_PARAMETERS, PAGE_PARAMETERS } from '../../conventions.ts';
import { graphqlQuery, passedVariables, withArgument } from '../graphql.ts';
import { jsonBodyOf, settableIn, textsOf, withText } from '../parameters.ts';
import { lowestOffset } from '../rewind.ts';
import { withPositionAdded } from '../text-numbers.ts';
import { connectionField } from './connections.ts';
import { byId, byOrder } from './keysets.ts';
import { type Candidate, type Plan, type Probe, pastedSize, seemsWhole, settingOf } from './plan.ts';
import { byRange, rangeSize } from './ranges.ts';
import { countIn, describeFact } from './signs.ts';
import { freeSlotsFor } from './slots.ts';

type Counter = 'page' | 'offset';

const QUERY_PAGE = 1000;
/** Objects in which a JSON body may keep its paging, and how many plain names are likelier. */
const HOLDERS = ['options', 'pagination', 'paging'];
const NAMES_BEFORE_HOLDERS = 3;

/** A name in the request or reply, and the parameters that usually go with it. */
const COMPANIONS: [RegExp, string[]][] = [
  [/^_(?:limit|per_page|end)$/, ['_page', '_start']],
  [/^\$(?:top|select|filter|orderby)$|^@odata/, ['$skip']],
  [/^\$(?:limit|where|order)$|^x-soda2/, ['$offset', '$skip']],
  [/^page\[size\]$/, ['page[number]']],
  [/^page\[limit\]$/, ['page[offset]']],
  [/^pagination\[|^pageCount$/, ['page', 'pagination[page]']],
  [/^(?:exceededTransferLimit|resultRecordCount|objectIdFieldName)$/, ['resultOffset']],
  [/^(?:timed_out|took)$/, ['from']],
  [/^(?:numFound|rows|recordsTotal)$/, ['start']],
  [/^(?:itemsPerPage|numberMatched)$/, ['startIndex']],
  [/^maxResults$/, ['startAt']],
  [/^(?:max|briefRepresentation)$/, ['first', 'offset']],
  [/^(?:total_rows|selector)$/, ['skip']],
  [/^sysparm_/, ['sysparm_offset']],
  [/^(?:take|skip)$/, ['skip']],
];

/** The names that the request or the reply points to. */
function hintedNames(probe: Probe, counter: Counter): string[] {
  const { positions, signs, request } = probe;
  const usual = counter === 'page' ? PAGE_PARAMETERS : OFFSET_PARAMETERS;
  const keys = [...settableIn(request), ...signs.facts].map(({ key }) => key);
  const echo = signs[counter]?.key.replace(/^@|^x-/, '') ?? '';
  const inLinks = signs.facts.flatMap(({ value }) =>
    typeof value === 'string' ? [...new URLSearchParams(/\?[^#>]*/.exec(value)?.[0]).keys()] : [],
  );
  const companions = COMPANIONS.flatMap(([key, names]) => (keys.some((other) => key.test(other)) ? names : []));
  const byEcho = counter === 'page' && (signs.page ?? signs.pageCount) ? ['page'] : [];
  const names = [
    ...positions.filter(({ kind }) => kind === counter).map(({ key }) => key),
    ...inLinks,
    ...(/^current/i.test(echo) ? [...byEcho, echo] : [echo, ...byEcho]),
    ...companions,
    ...passedVariables(request).map(({ argument }) => argument),
  ];
  return [...new Set(names.filter((name) => isOneOf(usual, name)))];
}

export function counterNames(probe: Probe, counter: Counter): string[] {
  return [...new Set([...hintedNames(probe, counter), ...(counter === 'page' ? PAGE_PARAMETERS : OFFSET_PARAMETERS)])];
}

/** The ways to a next page that the reply does not hold out, those with a hint first. */
export function guessesFor(probe: Probe): Candidate[] {
  const counters = [counting(probe, 'page'), counting(probe, 'offset')];
  const hasLimit = settableIn(probe.request).some(({ key }) => key === 'limit');
  const weight = (counter: Counter): number =>
    4 * Number(probe.positions.some(({ kind }) => kind === counter)) +
    2 * Number(probe.signs[counter] !== undefined) +
    Number(hintedNames(probe, counter).length > 0);
  if (weight('offset') + Number(hasLimit) / 2 > weight('page')) counters.reverse();
  const [onwards, ...others] = byId(probe);
  const isKeyed =
    probe.positions.some(({ kind }) => kind === 'cursor') ||
    (probe.signs.more && weight('page') + weight('offset') === 0);
  const ordered = isKeyed ? [onwards, ...counters] : [...counters, onwards];
  const isRanged = rangeSize(probe.request) !== undefined;
  const [pasted, stated] = isRanged ? [byRange(probe), []] : [[], byRange(probe)];
  return [...pasted, ...byTextPosition(probe), ...ordered, ...stated, ...byOrder(probe), ...others]
    .filter((candidate) => candidate !== undefined)
    .filter(({ plans }) => plans.length > 0);
}

function counting(probe: Probe, type: Counter): Candidate {
  const { signs, positions, first } = probe;
  const hinted = hintedNames(probe, type);
  const pasted = positions.find(({ kind }) => kind === type);
  const echo = signs[type];
  const stated =
    countIn(echo) ?? (pasted && (type === 'offset' ? lowestOffset(pasted.key) : Math.min(1, Number(pasted.value))));
  const isFromZero = type === 'page' && signs.facts.some(({ name }) => name === 'nbpages' || name === 'pageable');
  const start = isFromZero ? 0 : stated === 0 || stated === 1 ? stated : Number(type === 'page');
  const slots = freeSlotsFor(probe, counterNames(probe, type));
  // A POST that names no page size may take its paging in the query.
  const [likeliest] = slots;
  const isUnplaced = likeliest?.in === 'body' && !pasted && !pastedSize(probe) && !graphqlQuery(probe.request);
  if (isUnplaced) {
    const body = jsonBodyOf(probe.request) ?? {};
    const holders = HOLDERS.filter((name) => body[name] === undefined || isJsonObject(body[name]));
    const nested = holders.map((name) => ({ param: `${name}.${likeliest.param}`, in: 'body' as const }));
    slots.splice(NAMES_BEFORE_HOLDERS, 0, ...nested);
    slots.splice(1, 0, { param: likeliest.param, in: 'query' });
  }
  const plans = slots.map((slot): Plan => ({ slot, paging: { type, ...settingOf(slot), start } }));
  const sign = echo ?? (type === 'page' ? signs.pageCount : undefined);
  const evidence = pasted
    ? `the request has "${pasted.param}"`
    : sign
      ? `the reply has ${describeFact(sign)}`
      : 'the name is a common one';
  return {
    evidence,
    plans,
    likely: Math.min(3, Math.max(1, hinted.length)) + Number(isUnplaced),
    value: type === 'page' ? 2 : first.rows.length,
    plain: pasted
      ? !pasted.doubtful || pasted.in === 'body' || signs.saysMore === true
      : sign !== undefined || (hinted.length > 0 && signs.saysMore === true),
    dormant: signs.saysMore === false,
  };
}

/** A query or document that states how many rows it wants can often be told where to start. */
function byTextPosition(probe: Probe): Candidate[] {
  const { request, positions, first, signs } = probe;
  if (positions.some(({ kind }) => kind === 'page' || kind === 'offset')) return [];
  const echo = plainName(signs.offset?.key ?? '');
  if (pastedSize(probe)?.in !== 'template' && seemsWhole(probe) && echo !== 'startposition') return [];
  const plans = textsOf(request).flatMap(({ within, text }) =>
    withPositionAdded(text, signs.saysMore ? first.rows.length : Math.max(first.rows.length, QUERY_PAGE))
      .sort((one, other) => Number(plainName(other.name) === echo) - Number(plainName(one.name) === echo))
      .map(
        ({ name, start, text: changed }): Plan => ({
          slot: { param: name, in: 'template', within },
          request: withText(request, within, changed),
          paging: { type: 'offset', in: 'template', start },
        }),
      ),
  );
  for (const name of plans.length === 0 ? ['skip', 'offset'] : []) {
    const changed = withArgument(request, connectionField(probe), `${name}: 0`);
    const slot = { param: name, in: 'template', within: { param: 'query', in: 'body' } } as const;
    if (changed) plans.push({ slot, request: changed, paging: { type: 'offset', in: 'template', start: 0 } });
  }
  return plans.length ? [{ evidence: 'the request holds a query', plans, likely: plans.length }] : [];
}
