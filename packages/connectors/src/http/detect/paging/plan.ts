import type { Json, JsonObject } from '@penstock/model';
import type { PlainRequest } from '../../../importers/curl.ts';
import { isOneOf } from '../../conventions.ts';
import { isUsualPageSize } from '../../evidence/page-sizes.ts';
import type { PagingDocument } from '../../settings/paging.ts';
import { passedVariables } from '../graphql.ts';
import { identityOf } from '../identity.ts';
import { type Parameter, type Slot, settableIn } from '../parameters.ts';
import { mayWrite, whyReadOnly } from '../read-only.ts';
import { isFirstRow, type Position } from '../rewind.ts';
import type { Sample, Source } from '../source.ts';
import { SIZE_NAMES } from '../text-numbers.ts';
import { type Signs, signsOf } from './signs.ts';

/** A first page, and all that is known about it. */
export interface Probe {
  source: Source;
  request: PlainRequest;
  first: Sample;
  signs: Signs;
  positions: Position[];
  /** The request only reads, so it may be sent again with other parameters. */
  mayRepeat: boolean;
  identity(row: JsonObject): string;
}

/** One way that the source might page. */
export interface Plan {
  paging: PagingDocument;
  /** The parameter that it sets. */
  slot?: Slot;
  /** Where the first request has to change too. */
  request?: PlainRequest;
  key?: string[];
}

/** A reason to think that the source pages, with the plans that would follow from it, the likeliest first. */
export interface Candidate {
  evidence: string;
  plans: Plan[];
  /** How many of the plans are worth a request each. The others are asked about together. */
  likely: number;
  /** What their parameters are set to for that. */
  value?: Json;
  /** The reply names it as paging, so it is set even where it cannot be proved. */
  plain?: boolean;
  /** The reply has the place for a next page, and says that there is none today. */
  dormant?: boolean;
}

/** What a run with a plan would meet on its first pages. */
export interface Verification {
  samples: Sample[];
  /** How many rows not seen before each page gave. */
  fresh: number[];
  rows: number;
  /** `cut`: all went well as far as it was followed. `doubt`: a run would end incomplete. `broken`: it would fail. */
  end: 'clean' | 'cut' | 'doubt' | 'refused' | 'repeats' | 'broken';
}

export interface VerifiedPlan {
  plan: Plan;
  verification: Verification;
}

export interface Outcome extends VerifiedPlan {
  candidate: Candidate;
  /**
   * `pages`: a second page had new rows. `small-pages`: it had, once the pages were made smaller.
   * `parameter`: there is one page, but the server answers to the parameter. `none`: it is taken on trust.
   */
  proof: 'pages' | 'small-pages' | 'parameter' | 'none';
}

export async function probeOf(source: Source, request: PlainRequest, positions: Position[]): Promise<Probe> {
  const first = await source.sample(request);
  const signs = signsOf(first, source);
  const probe = { source, request, positions, first, signs, identity: identityOf(first.rows) };
  return { ...probe, mayRepeat: request.method === 'GET' || isSearch(probe) };
}

/** A POST that says that it reads, or that asks for a page of a list and gets one. */
function isSearch({ request, first, source, positions, signs }: Omit<Probe, 'mayRepeat'>): boolean {
  if (request.method !== 'POST' || first.status !== 200 || source.place?.kind === 'record') return false;
  const size = Number(pastedSize({ request })?.value);
  const isPaged = size >= first.rows.length && (positions.length > 0 || signs.saysMore === true);
  if (isPaged && !mayWrite(request)) return true;
  // A POST to a "list" may add to it, and answer with all of it.
  const mayAdd = /(?:list|filter)\/?$/i.test(new URL(request.url).pathname) && !size && settableIn(request).length > 0;
  return whyReadOnly(request) !== undefined && !(mayAdd && signs.saysMore === undefined);
}

export const isCounting = ({ paging }: Plan): boolean => paging.type === 'page' || paging.type === 'offset';

/** The fields of a paging setting that name its parameter. */
export const settingOf = (slot: Slot) =>
  slot.in === 'template' ? { in: slot.in } : { param: slot.param, ...(slot.in !== 'query' && { in: slot.in }) };

export function startsAlike({ identity, first }: Probe, { rows: [row] }: Sample): boolean {
  const [own] = first.rows;
  return row !== undefined && own !== undefined && identity(row) === identity(own);
}

export function hasNoNewRows({ first, identity }: Probe, sample: Sample): boolean {
  const own = new Set(first.rows.map(identity));
  return sample.rows.every((row) => own.has(identity(row)));
}

/** Only the last rows of the first page, as a server gives them that includes the value it goes on from. */
export function isTail({ first, identity }: Probe, { rows }: Sample): boolean {
  const tail = first.rows.slice(-rows.length).map(identity);
  return rows.length > 0 && rows.length < first.rows.length && rows.every((row, at) => identity(row) === tail[at]);
}

export const hasSameRows = (probe: Probe, sample: Sample): boolean =>
  sample.rows.length === probe.first.rows.length && hasNoNewRows(probe, sample);

export function pastedSize({ request }: Pick<Probe, 'request'>): Parameter | undefined {
  const [all, variables] = [settableIn(request), passedVariables(request)];
  return all.find((parameter) => {
    const key = variables.find(({ param }) => param === parameter.param)?.argument ?? parameter.key;
    return isOneOf(SIZE_NAMES, key) && Number(parameter.value) > 0 && !isFirstRow(parameter, all);
  });
}

/** Nothing in the first page suggests that it was cut. */
export function seemsWhole(probe: Probe): boolean {
  const { length } = probe.first.rows;
  return !probe.signs.saysMore && !isUsualPageSize(length) && length !== Number(pastedSize(probe)?.value);
}
