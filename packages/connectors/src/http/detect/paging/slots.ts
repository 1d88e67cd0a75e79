import { graphqlQuery, passedVariables } from '../graphql.ts';
import { formOf, jsonBodyOf, type Slot, settableIn, slotOf } from '../parameters.ts';
import { type Probe, pastedSize } from './plan.ts';

/** Where a parameter of this name would go: where it was pasted, or else beside the page size. */
export function slotFor(probe: Probe, name: string): Slot | undefined {
  const { request, positions } = probe;
  const pasted = positions.find(({ key }) => key === name);
  if (pasted) return slotOf(pasted);
  if (graphqlQuery(request)) {
    const variable = passedVariables(request).find(({ argument }) => argument === name);
    return variable && { param: variable.param, in: 'body' };
  }
  const size = pastedSize(probe);
  if (request.method === 'GET' || size?.in === 'query') return { param: name, in: 'query' };
  if (size?.in === 'body') return { param: size.param.slice(0, -size.key.length) + name, in: 'body' };
  return { param: name, in: formOf(request) ? 'form' : jsonBodyOf(request) ? 'body' : 'query' };
}

/** Without the names that the request uses for something else, as `start` for a time. */
export function freeSlotsFor(probe: Probe, names: readonly string[]): Slot[] {
  const isFilter = ({ param }: Slot): boolean =>
    !probe.positions.some((position) => position.param === param) &&
    settableIn(probe.request).some((other) => other.param === param && other.value !== '' && other.value !== null);
  return slotsFor(probe, names).filter((slot) => !isFilter(slot));
}

export const slotsFor = (probe: Probe, names: readonly string[]): Slot[] =>
  names.flatMap((name) => slotFor(probe, name) ?? []);
