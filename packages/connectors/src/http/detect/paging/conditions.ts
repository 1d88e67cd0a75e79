import { bodyPath, nameOf, objectWith } from '../jsonata.ts';
import { type Slot, withParameter } from '../parameters.ts';
import { rowsExpression } from '../place.ts';
import type { Plan, Probe } from './plan.ts';

export const NEXT_LINK = '$match(headers.link, /<([^>]*)>[^<]*rel="?next/)[0].groups[0]';

export const rowCountExpression = ({ source }: Probe): string =>
  `$count(${source.place ? rowsExpression(source.place) : 'body'})`;

/** JSONata for the URL or cursor that a plan follows. */
function offerExpression({ signs }: Probe, { path = '', header }: { path?: string; header?: string }): string {
  if (header !== undefined) return `headers.${nameOf(header)}`;
  return signs.facts.find((fact) => fact.path === path)?.expression ?? bodyPath(path.split('.'));
}

/** JSONata that holds while there is another page, the surest first. Those that the reply gives no ground for are undefined. */
export function conditions(probe: Probe, { paging }: Plan) {
  const { last, more, pageCount, total } = probe.signs;
  const rows = rowCountExpression(probe);
  const hasTotal = (paging.totalPath ?? paging.totalHeader) !== undefined && total?.path !== 'content-range';
  return {
    isNotLast: last && `$string(${last.expression}) != "true"`,
    saysMore: more?.inHeader ? `$lowercase(${more.expression}) in ["true", "1"]` : undefined,
    hasPagesLeft: pageCount && `$pages < $number(${pageCount.expression})`,
    hasRowsLeft: total && hasTotal ? `$rows < $number(${total.expression})` : undefined,
    isCursor: paging.type === 'cursor' ? `$not($string(${offerExpression(probe, paging)}) in ["0", "-1"])` : undefined,
    hasRows: `${rows} > 0`,
    isFull: `${rows} > 0 and ${rows} * $pages >= $rows`,
  };
}

/** Where the result of an expression has a parameter. */
function keysOf(slot: Slot | undefined): string[] {
  if (slot?.in === 'body') return ['body', ...slot.param.split('.')];
  return [slot?.in === 'form' ? 'body' : slot?.in === 'header' ? 'headers' : 'query', slot?.param ?? ''];
}

/** The same paging as an expression that goes on only while the condition holds. */
export function onlyWhile(probe: Probe, plan: Plan, condition: string): Plan | undefined {
  const { paging, slot } = plan;
  const { hasMorePath, totalPath, totalHeader } = paging;
  const setting = (value: string): string => objectWith(keysOf(slot), value);
  if (slot?.in === 'template') return undefined;
  const goingOn = (next: string, request = plan.request): Plan => ({
    ...plan,
    request,
    paging: { type: 'expression', next, hasMorePath, totalPath, totalHeader },
  });
  const given = (value: string, request: string): Plan =>
    goingOn(`($next := ${value}; ${condition} and ($next or $next = 0) ? ${request})`);
  switch (paging.type) {
    case 'link':
      return given(NEXT_LINK, '{"url": $next}');
    case 'next-url':
      return given(offerExpression(probe, paging), '{"url": $next}');
    case 'cursor':
      return given(offerExpression(probe, paging), setting('$next'));
    case 'expression':
      return goingOn(`${condition} ? (${paging.next})`);
    case 'page':
    case 'offset': {
      const start = paging.start ?? 0;
      const next = `${condition} ? ${setting(`${start} + ${paging.type === 'page' ? '$pages' : '$rows'}`)}`;
      return slot && goingOn(next, withParameter(plan.request ?? probe.request, slot, start));
    }
    default:
      return undefined;
  }
}
