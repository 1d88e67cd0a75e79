import { type Fix, isJsonObject, type JsonObject, stringifyJson } from '@penstock/model';
import { cursorParameters } from '../conventions.ts';
import type { Sign } from '../evidence/account.ts';
import { countOf } from '../evidence/envelope.ts';
import { type Evidence, isUrl, type Statement } from '../evidence/evidence.ts';
import type { Draft } from '../requests/draft.ts';
import type { Paging } from '../settings/paging.ts';

/** What would get a run past a sign, in words and as edits. */
export interface Remedy {
  words: string;
  fixes: Fix[];
}

interface Stop {
  paging: Paging;
  evidence: Evidence;
  request: Draft;
  /** Paging led nowhere from the first page. */
  isLone: boolean;
}

const keyOf = ({ path }: Statement): string =>
  path
    .split('.')
    .findLast((step) => step !== '#text')
    ?.replace(/^@/, '') ?? '';

export const ignoring = (path: string, paging: Paging | undefined): Fix => ({
  label: `Ignore ${path}`,
  set: { 'paging.ignore': [...(paging?.ignore ?? []), path] },
});

export function remedyFor(sign: Sign, stop: Stop): Remedy {
  const { paging, isLone } = stop;
  const fixes: Fix[] = [];
  const ways: string[] = [];
  const isUnpaged = isLone && sign.kind !== 'partial' && ['link', 'cursor', 'next-url'].includes(paging.type);
  const fetching = isUnpaged ? pagingThatFetches(sign, stop) : undefined;
  if (fetching) {
    const { ignore } = paging;
    fixes.push({ label: fetching.label, set: { paging: { ...fetching.paging, ...(ignore && { ignore }) } } });
  }
  if (isUnpaged) {
    const example = fetching && stringifyJson(fetching.paging).replaceAll('":', '": ').replaceAll(',"', ', "');
    ways.push(`Set paging${example ? `, such as ${example},` : ''} to fetch the rest`);
  } else {
    ways.push(sign.kind === 'partial' ? 'Ask for less at a time' : 'Check paging, or ask for less at a time');
  }
  if (isLone) {
    ways.push('set paging to {"type": "none"} to take this page alone');
    fixes.push({ label: 'Take this page alone', set: { paging: { type: 'none' } } });
  } else {
    ways.push('set limit to take only the first rows');
  }
  if (sign.statement) {
    const { path } = sign.statement;
    ways.push(`add "${path}" to paging.ignore if it means something else`);
    fixes.push(ignoring(path, paging));
  }
  return { words: `${ways.slice(0, -1).join('; ')}; or ${ways.at(-1)}.`, fixes };
}

/**
 * A parameter's name is a guess from the reply's own words. A wrong one does no harm, as a server that gives the same
 * page again fails the run.
 */
function pagingThatFetches(
  sign: Sign,
  { paging, evidence, request }: Stop,
): { label: string; paging: JsonObject } | undefined {
  const place = request.body && 'json' in request.body ? 'body' : request.body && 'form' in request.body ? 'form' : '';
  const isGraphql =
    request.body &&
    'json' in request.body &&
    isJsonObject(request.body.json) &&
    typeof request.body.json.query === 'string';
  const by = (type: string, param: string, more: JsonObject = {}) =>
    isGraphql
      ? undefined
      : { label: `Page by "${param}"`, paging: { type, param, ...(place && { in: place }), ...more } };
  const byPage = (start: number) =>
    by('page', evidence.page && /^page/i.test(keyOf(evidence.page)) ? keyOf(evidence.page) : 'page', { start });

  const pointer = sign.kind === 'next' ? sign.statement : undefined;
  if (pointer) {
    const { path, inHeader, value } = pointer;
    if (inHeader && path === 'link') return { label: 'Follow the Link header', paging: { type: 'link' } };
    if (!inHeader && isUrl(value)) return { label: 'Follow the next URL', paging: { type: 'next-url', path } };
    const from: JsonObject = inHeader ? { header: path } : { path };
    if (paging.type === 'cursor') {
      const sent: JsonObject = { ...(paging.param && { param: paging.param }), in: paging.in };
      return { label: 'Use the cursor it sends', paging: { type: 'cursor', ...sent, ...from } };
    }
    if (path === 'next-range') return by('cursor', 'Range', { in: 'header', ...from });
    if (isJsonObject(value) || Array.isArray(value) || isUrl(value)) return undefined;
    if (countOf(value) === 2 && /(?:page|next)$/i.test(path)) return byPage(1);
    return by('cursor', cursorParameters(keyOf(pointer))[0] ?? 'cursor', from);
  }
  const { offset, page, pageCount } = evidence;
  if (offset && !offset.inHeader && offset.count <= 1)
    return by('offset', keyOf(offset), offset.count ? { start: 1 } : {});
  if (page ?? pageCount) return byPage(page?.count === 0 ? 0 : 1);
  if (sign.kind !== 'total') return undefined;
  // A total alone names no parameter, so the request's own are the clue. The total then shows a wrong guess.
  const sent = [...new URL(request.url).searchParams.keys()];
  const position = sent.find((name) => /^[_$]?(?:offset|skip)$/i.test(name));
  const number = sent.find((name) => /^_?page(?:_?(?:number|no))?$/i.test(name));
  if (position || (!number && sent.includes('limit'))) return by('offset', position ?? 'offset');
  return by('page', number ?? (sent.includes('_limit') ? '_page' : 'page'), { start: 1 });
}
