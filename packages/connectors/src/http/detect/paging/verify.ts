import { type Json, PenstockError } from '@penstock/model';
import { Pager } from '../../paging/pager.ts';
import { pagingFields } from '../../settings/paging.ts';
import { withParameter } from '../parameters.ts';
import { OutOfRequests } from '../probe-client.ts';
import type { Sample } from '../source.ts';
import { isCounting, type Plan, type Probe, type Verification } from './plan.ts';

const MOST_PAGES = 8;
const ENDLESS_EMPTY_PAGES = 3;
const COUNTER = /(?:page|offset|skip|start)\w*(?:%5D|\])?=\d+(?:&|$)|\/\d{1,7}\/?$/i;

export const isSound = ({ end }: Verification): boolean => end === 'clean' || end === 'cut';
export const hasSecondPage = ({ fresh }: Verification): boolean => fresh.slice(1).some((rows) => rows > 0);

/** A server that counts up may offer a next page for ever. Behind an opaque cursor, empty pages may have rows after them. */
export function isEndless(samples: Sample[]): boolean {
  const tail = samples.slice(1).slice(-ENDLESS_EMPTY_PAGES);
  return tail.length === ENDLESS_EMPTY_PAGES && tail.every(({ rows, url }) => rows.length === 0 && COUNTER.test(url));
}

/** Follows a plan with the pager that runs use. A request that may write is followed for one more page at most. */
export async function verify(
  probe: Probe,
  plan: Plan,
  mostPages = probe.mayRepeat ? MOST_PAGES : 2,
): Promise<Verification> {
  const { source, identity } = probe;
  const { evaluator, probeClient } = source.tools;
  const paging = pagingFields.paging.parse(plan.paging);
  const { slot, request = probe.request } = plan;
  const draftAt = (value: Json) => (slot ? withParameter(request, slot, value) : request);
  const pager = new Pager({ paging, rootPath: source.rootPath, key: plan.key }, request, {
    evaluator,
    draftAt,
    warn: () => undefined,
  });
  const isScroll = paging?.type === 'cursor' && paging.scroll === true;
  const samples: Sample[] = [];
  const fresh: number[] = [];
  const seen = new Set<string>();
  const ended = (end: Verification['end']): Verification => ({
    samples,
    fresh,
    rows: fresh.reduce((sum, rows) => sum + rows, 0),
    end,
  });
  try {
    while (samples.length < mostPages && !isEndless(samples)) {
      // The last request is better spent on seeing how the list ends.
      if (isCounting(plan) && samples.length >= 2 && probeClient.left === 1 && !probeClient.knows(pager.request)) break;
      const isPasted = samples.length === 0 && !probe.mayRepeat;
      const sample = isPasted
        ? probe.first
        : await source.sample(
            { ...pager.request, method: request.method },
            { turn: isScroll ? Math.max(0, samples.length - 1) : 0 },
          );
      samples.push(sample);
      if (!sample.page) {
        const isEnd = pager.endsAt(sample.status) || (pager.hasTotal && sample.status > 0 && sample.status < 500);
        return ended(!isEnd ? 'refused' : pager.endedBy(sample.status).inDoubt ? 'doubt' : 'clean');
      }
      const ids = sample.rows.map(identity);
      fresh.push(ids.filter((id) => !seen.has(id)).length);
      const { keep, goesBack, repeated = [], ending } = await pager.take(sample, sample.page);
      if (goesBack) return ended('repeats');
      if (keep && ids.some((id, place) => seen.has(id) && !repeated.includes(place))) return ended('repeats');
      for (const id of ids) seen.add(id);
      if (ending) return ended(ending.inDoubt ? 'doubt' : 'clean');
    }
    return ended('cut');
  } catch (error) {
    if (error instanceof OutOfRequests) return ended('cut');
    if (error instanceof PenstockError) return ended('broken');
    throw error;
  }
}
