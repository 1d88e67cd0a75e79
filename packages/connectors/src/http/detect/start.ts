import { resolveLink } from '@penstock/http';
import { quoteList, stringifyJson, textOf } from '@penstock/model';
import type { PlainRequest } from '../../importers/curl.ts';
import { linksIn } from '../evidence/links.ts';
import { type Finding, sure, unsure } from './finding.ts';
import { type Probe, probeOf, startsAlike } from './paging/plan.ts';
import type { FoundPaging } from './paging/verdict.ts';
import { type Slot, settableIn, withoutParameter, withParameter } from './parameters.ts';
import type { Position } from './rewind.ts';

const PREVIOUS = /^prev(?!iew)/;

/** The probe at the list's true start, where the one given may be a page into it. */
export async function atStart(probe: Probe, credentials: Slot[]): Promise<Probe> {
  if (!probe.mayRepeat) return probe;
  const page = probe.positions.find(({ kind }) => kind === 'page');
  if (page) return fromLowestPage(probe, page);
  const link = linkTo(probe, PREVIOUS) && linkTo(probe, /^first/);
  const url = link && resolveLink(link, probe.first.url);
  if (!url || new URL(url).origin !== new URL(probe.request.url).origin) return probe;
  const first = await probeOf(
    probe.source,
    credentials.reduce(withoutParameter, { ...probe.request, url }),
    probe.positions,
  );
  return first.first.rows.length > 0 ? first : probe;
}

/** Page 1 is the second page where a server counts from 0. Others take 0 for 1, refuse it, or give any page for it. */
async function fromLowestPage({ source, request, positions }: Probe, page: Position): Promise<Probe> {
  const one = await probeOf(source, withParameter(request, page, 1), positions);
  const zero = await probeOf(source, withParameter(request, page, 0), positions);
  const [row] = one.first.rows;
  if (!row) return zero.first.rows.length > 0 || !one.first.page ? zero : one;
  if (zero.first.rows.length === 0 || zero.first.rows.map(one.identity).includes(one.identity(row))) return one;
  if (page.in === 'template') return zero;
  return startsAlike(one, await source.sample(withoutParameter(request, page))) ? one : zero;
}

function linkTo({ first, signs }: Probe, relation: RegExp): string | undefined {
  const inBody = signs.facts.find(
    ({ context, value }) =>
      typeof value === 'string' &&
      /^https?:|^[/?]/.test(value) &&
      context.split('.').some((name) => relation.test(name)),
  );
  if (inBody) return textOf(inBody.value);
  // Sentry links to a previous page from the first, and says that it has no results.
  const links = linksIn(first.headers.link).filter(({ words }) => !words('results').includes('false'));
  return links.find(({ words }) => words('rel').some((rel) => relation.test(rel)))?.url;
}

/** Many servers link to a previous page from the first too, so only a pasted value that the link changes tells. */
function mayStartLate(probe: Probe): boolean {
  const link = linkTo(probe, PREVIOUS);
  const previous = link === undefined ? undefined : URL.parse(link, probe.first.url)?.searchParams;
  if (!previous || linkTo(probe, /^first/) !== undefined) return false;
  const pasted = [...new URL(probe.request.url).searchParams];
  return pasted.some(([name, value]) => previous.get(name) !== value);
}

/** Puts back the pasted parameters that turned out not to be paging, and says what became of the others. */
export function settleStart(
  probe: Probe,
  { request: probed, outcome }: FoundPaging,
): { request: PlainRequest; findings: Finding[] } {
  // A request that may write was sent as pasted, cursor and all.
  const cursor = probe.positions.find(({ kind, param }) => kind === 'cursor' && param === outcome?.plan.slot?.param);
  const request = cursor && !probe.mayRepeat ? withoutParameter(probed, cursor) : probed;
  const second = outcome?.verification.samples[1]?.url;
  const isPaging = ({ param, doubtful }: Position): boolean =>
    probe.source.place?.kind !== 'record' &&
    (!doubtful ||
      outcome?.plan.slot?.param === param ||
      (second !== undefined &&
        settableIn({ method: 'GET', url: second, headers: [] }).some((other) => other.param === param)));
  const now = settableIn(request);
  const changed = probe.positions.filter(
    ({ param, value }) => !now.some((other) => other.param === param && textOf(other.value) === textOf(value)),
  );
  const [moved, kept] = [changed.filter(isPaging), changed.filter((position) => !isPaging(position))];
  const listed = (positions: Position[]): string =>
    positions.map(({ param, value }) => `${param}=${stringifyJson(value)}`).join(', ');
  const findings = [
    moved.length > 0 &&
      sure('url', 'The collector starts at the first page.', `The pasted request had ${listed(moved)}.`),
    kept.length > 0 &&
      unsure(
        'url',
        `${quoteList(kept.map(({ param }) => param))} stays as pasted, as a filter. If it only marks a place in the list, remove it.`,
        'Paging does not use it.',
      ),
    probe.positions.length === 0 &&
      mayStartLate(probe) &&
      unsure(
        'url',
        'The URL may start in the middle of the list. Paste that of its first page.',
        'The reply links to a previous page.',
      ),
  ].filter((finding) => finding !== false);
  return {
    request: kept.reduce((restored, position) => withParameter(restored, position, position.value), request),
    findings,
  };
}
