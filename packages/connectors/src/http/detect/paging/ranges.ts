import { isNamed } from '@penstock/model';
import type { PlainRequest } from '../../../importers/curl.ts';
import { objectWith } from '../jsonata.ts';
import { parametersOf, withParameter } from '../parameters.ts';
import { rowCountExpression } from './conditions.ts';
import type { Candidate, Probe } from './plan.ts';

const HEADER = { param: 'Range', in: 'header' } as const;
const IN_HEADER = /^(\w+=)?(\d+)-(\d*)$/;
/** As react-admin asks: `range=[0,24]`. */
const IN_QUERY = /^\[(\d+), ?(\d+)\]$/;
const CONTENT_RANGE = /^(?:(?!bytes)(\w+)[ =])?(?:0-\d+|\*)\/(?:\d+|\*)$/;

const inHeader = ({ headers }: PlainRequest) =>
  IN_HEADER.exec(headers.find((one) => isNamed(one, 'range'))?.value ?? '');
const inQuery = (request: PlainRequest) =>
  parametersOf(request).find(({ key, value }) => key === 'range' && IN_QUERY.test(String(value)));

/** How many rows a pasted range asks for. */
export function rangeSize(request: PlainRequest): number | undefined {
  const [first, last] = inHeader(request)?.slice(2) ?? IN_QUERY.exec(String(inQuery(request)?.value))?.slice(1) ?? [];
  return last ? Number(last) - Number(first) + 1 : undefined;
}

/** The request with a pasted range moved to the first row. */
export function withRangeAtStart(request: PlainRequest): PlainRequest {
  const [header, parameter, size] = [inHeader(request), inQuery(request), rangeSize(request)];
  if (header) return withParameter(request, HEADER, `${header[1] ?? ''}0-${size ? size - 1 : ''}`);
  return parameter && size ? withParameter(request, parameter, `[0,${size - 1}]`) : request;
}

/** Paging by a range of rows, where the request has one or the reply tells of one. */
export function byRange(probe: Probe): Candidate[] {
  const { request, first } = probe;
  const [header, parameter] = [inHeader(request), inQuery(request)];
  const [stated, statedUnit] = CONTENT_RANGE.exec(first.headers['content-range'] ?? '') ?? [];
  const accepted = /^(?!bytes|none)\w+$/.exec(first.headers['accept-ranges'] ?? '')?.[0];
  if (!header && !parameter && !stated && !accepted) return [];
  const unit = header ? (header[1] ?? '') : ((statedUnit ?? accepted)?.concat('=') ?? '');
  // Without a pasted size, the server's own shows in the pages so far.
  const last = `($rows + ${rangeSize(request) ?? '$ceil($rows / $pages)'} - 1)`;
  const setting = parameter
    ? objectWith(['query', parameter.param], `"[" & $rows & "," & ${last} & "]"`)
    : objectWith(['headers', 'Range'], `"${unit}" & $rows & "-" & ${last}`);
  const isOpen = `${rowCountExpression(probe)} > 0 and $substringAfter("" & headers.\`content-range\`, "/") != $string($rows)`;
  const evidence = header || parameter ? 'the request asks for a range of rows' : 'the reply tells of ranges of rows';
  const plans = [{ paging: { type: 'expression', next: `${isOpen} ? ${setting}` } } as const];
  return [{ evidence, plans, likely: 1, plain: true, dormant: probe.signs.saysMore === false }];
}
