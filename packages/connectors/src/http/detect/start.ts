import { resolveLink } from '@penstock/http';
import { quoteList, stringifyJson, textOf } from '@penstock/model';
import type { PlainRequest } from '../../importers/curl.ts';
import { linksIn } from '../evidence/links.ts';
import { type Finding, sure, unsure } from './finding.ts';
import { type Scene, sceneOf, startsAlike } from './paging/plan.ts';
import type { FoundPaging } from './paging/verdict.ts';
import { type Slot, settableIn, withoutParameter, withParameter } from './parameters.ts';
import type { Position } from './rewind.ts';

const PREVIOUS = /^prev(?!iew)/;

/** The scene at the list's true start, where the one given may be a page into it. */
export async function atStart(scene: Scene, credentials: Slot[]): Promise<Scene> {
  if (!scene.mayRepeat) return scene;
  const page = scene.positions.find(({ kind }) => kind === 'page');
  if (page) return fromLowestPage(scene, page);
  const link = linkTo(scene, PREVIOUS) && linkTo(scene, /^first/);
  const url = link && resolveLink(link, scene.first.url);
  if (!url || new URL(url).origin !== new URL(scene.request.url).origin) return scene;
  const first = await sceneOf(
    scene.source,
    credentials.reduce(withoutParameter, { ...scene.request, url }),
    scene.positions,
  );
  return first.first.rows.length > 0 ? first : scene;
}

/** Page 1 is the second page where a server counts from 0. Others take 0 for 1, refuse it, or give any page for it. */
async function fromLowestPage({ source, request, positions }: Scene, page: Position): Promise<Scene> {
  const one = await sceneOf(source, withParameter(request, page, 1), positions);
  const zero = await sceneOf(source, withParameter(request, page, 0), positions);
  const [row] = one.first.rows;
  if (!row) return zero.first.rows.length > 0 || !one.first.page ? zero : one;
  if (zero.first.rows.length === 0 || zero.first.rows.map(one.identity).includes(one.identity(row))) return one;
  if (page.in === 'template') return zero;
  return startsAlike(one, await source.sample(withoutParameter(request, page))) ? one : zero;
}

function linkTo({ first, signs }: Scene, relation: RegExp): string | undefined {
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
function mayStartLate(scene: Scene): boolean {
  const link = linkTo(scene, PREVIOUS);
  const previous = link === undefined ? undefined : URL.parse(link, scene.first.url)?.searchParams;
  if (!previous || linkTo(scene, /^first/) !== undefined) return false;
  const pasted = [...new URL(scene.request.url).searchParams];
  return pasted.some(([name, value]) => previous.get(name) !== value);
}

/** Puts back the pasted parameters that turned out not to be paging, and says what became of the others. */
export function settleStart(
  scene: Scene,
  { request: probed, outcome }: FoundPaging,
): { request: PlainRequest; findings: Finding[] } {
  // A request that may write was sent as pasted, cursor and all.
  const cursor = scene.positions.find(({ kind, param }) => kind === 'cursor' && param === outcome?.plan.slot?.param);
  const request = cursor && !scene.mayRepeat ? withoutParameter(probed, cursor) : probed;
  const second = outcome?.rehearsal.samples[1]?.url;
  const isPaging = ({ param, doubtful }: Position): boolean =>
    scene.source.place?.kind !== 'record' &&
    (!doubtful ||
      outcome?.plan.slot?.param === param ||
      (second !== undefined &&
        settableIn({ method: 'GET', url: second, headers: [] }).some((other) => other.param === param)));
  const now = settableIn(request);
  const changed = scene.positions.filter(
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
    scene.positions.length === 0 &&
      mayStartLate(scene) &&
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
