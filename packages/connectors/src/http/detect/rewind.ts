import { plainName, textOf } from '@penstock/model';
import type { PlainRequest } from '../../importers/curl.ts';
import {
  AFTER_PARAMETERS,
  BEFORE_PARAMETERS,
  CURSOR_PARAMETERS,
  isOneOf,
  OFFSET_PARAMETERS,
  PAGE_PARAMETERS,
} from '../conventions.ts';
import { passedVariables } from './graphql.ts';
import { withRangeAtStart } from './paging/ranges.ts';
import { type Parameter, settableIn, withoutParameter, withParameter } from './parameters.ts';

/** A pasted parameter that says where in the list to start. */
export type Position = Parameter & {
  kind: 'page' | 'offset' | 'cursor' | 'end';
  /** It could also be a filter, so it is put back unless paging turns out to use it. */
  doubtful: boolean;
};

const SURELY_PAGING = /page|offset|skip|cursor|token|marker|^start(?:at|index|position|ingafter|after)$|^after$/;
/** The row that a window stops at. Left in, it would cut the list short. */
const WINDOW_END = /^(?:_end|end_?(?:row|index))$/i;
const DATE = /^(?:\d{4}-\d\d|\d+\/\d+\/|1\d{9}(?:\d{3}|\.\d+)?$)/;
const YEAR = /^(?:19|20)\d\d$/;

/** `first` is where a page starts beside `max`, and elsewhere its size. */
export const isFirstRow = ({ key, value }: Parameter, all: Parameter[]): boolean =>
  key === 'first' && (String(value) === '0' || all.some((other) => other.key === 'max'));

/** The number of the first row. */
export const lowestOffset = (key: string): number => Number(/^startposition$/i.test(key));

function positionOf(parameter: Parameter, all: Parameter[]): Position | undefined {
  const { key } = parameter;
  if (key === 'first')
    return isFirstRow(parameter, all) ? { ...parameter, kind: 'offset', doubtful: false } : undefined;
  const value = parameter.value === null ? '' : textOf(parameter.value);
  if (WINDOW_END.test(key) && /^\d{1,7}$/.test(value)) return { ...parameter, kind: 'end', doubtful: false };
  const isInPath = parameter.in === 'template' && parameter.within === 'path';
  const doubtful = isInPath || (!SURELY_PAGING.test(plainName(key)) && key !== '_start');
  const isPage = isOneOf(PAGE_PARAMETERS, key);
  if (isPage || isOneOf(OFFSET_PARAMETERS, key)) {
    const isCount = /^\d{1,7}$/.test(value) && !(doubtful && YEAR.test(value));
    if (isCount) return { ...parameter, kind: isPage ? 'page' : 'offset', doubtful };
    return doubtful || value === '' ? undefined : { ...parameter, kind: 'cursor', doubtful: isPage };
  }
  const isCursor =
    isOneOf([...CURSOR_PARAMETERS, ...AFTER_PARAMETERS, ...BEFORE_PARAMETERS], key) || /cursor$|.continue$/i.test(key);
  // A star asks Solr and its kin for a first page with a cursor.
  if (!isCursor || value === '' || value === '*') return undefined;
  return DATE.test(value) && !/cursor|token/i.test(key) ? undefined : { ...parameter, kind: 'cursor', doubtful };
}

export function positionsIn(request: PlainRequest): Position[] {
  const [variables, all] = [passedVariables(request), settableIn(request)];
  return all.flatMap((parameter) => {
    // A GraphQL variable may have any name: what counts is the argument that takes it.
    const key = variables.find(({ param }) => param === parameter.param)?.argument ?? parameter.key;
    if (key === 'after' && key !== parameter.key) return { ...parameter, kind: 'cursor', doubtful: false };
    return positionOf({ ...parameter, key }, all) ?? [];
  });
}

/** Requests that should give the list from its start, the likeliest first. A server may insist on its parameter. */
export function rewound(pasted: PlainRequest, positions: Position[]): PlainRequest[] {
  const request = withRangeAtStart(pasted);
  const start = (isRequired: boolean): PlainRequest =>
    positions.reduce((changed, position) => {
      const { kind, value } = position;
      if (kind === 'end') return isRequired || position.in !== 'query' ? changed : withoutParameter(changed, position);
      if (kind === 'page') return withParameter(changed, position, isRequired ? 0 : Math.min(1, Number(value)));
      if (kind === 'offset' && Number(value) === 0) return changed;
      // A GraphQL variable stays, with null for the first page.
      if (kind === 'cursor' && position.param.startsWith('variables.')) return withParameter(changed, position, null);
      const isKept = isRequired || (kind === 'offset' && position.in !== 'query');
      return isKept
        ? withParameter(changed, position, kind === 'offset' ? lowestOffset(position.key) : '')
        : withoutParameter(changed, position);
    }, request);
  const fromOne = positions.reduce((changed, position) => withParameter(changed, position, 1), request);
  return positions.length === 0 ? [request] : [start(false), start(true), fromOne, request];
}
