import { isJsonObject, plainName, stringifyJson, valueAt } from '@penstock/model';
import { cursorParameters } from '../../conventions.ts';
import { expectedType, graphqlQuery, withCursor } from '../graphql.ts';
import { type Probe, probeOf } from './plan.ts';

/** For a server whose refusal names no type. */
const USUAL_TYPES = ['String', 'Cursor', 'ID'];

/** The field of a GraphQL query that gives the rows. */
export const connectionField = ({ source }: Probe): string =>
  source.place?.keys.findLast((key) => key !== 'edges' && key !== 'nodes' && key !== 'items') ?? '';

/**
 * A GraphQL query may select no cursor, or take none. This gives the probe of a query that does both, once the server
 * has accepted it.
 */
export async function withPageableQuery(probe: Probe): Promise<Probe> {
  const { request, source, first, positions } = probe;
  const keys = source.place?.keys ?? [];
  const connection = valueAt(first.document ?? null, keys.slice(0, -1).join('.'));
  if (!graphqlQuery(request) || source.place?.kind !== 'list' || !isJsonObject(connection)) return probe;
  const token = Object.keys(connection).find((key) => /(?:token|cursor)$/.test(plainName(key)));
  const isRelay = !token && (/^(?:edges|nodes)$/.test(keys.at(-1) ?? '') || 'pageInfo' in connection);
  if (!token && !isRelay) return probe;
  const has = (path: string): boolean => valueAt(connection, path) !== undefined;
  const change = {
    field: connectionField(probe),
    argument: token ? (cursorParameters(token)[0] ?? token) : 'after',
    addsPageInfo: isRelay && !(has('pageInfo.endCursor') && has('pageInfo.hasNextPage')),
  };
  const types = [...USUAL_TYPES];
  for (let tries = 0; tries < USUAL_TYPES.length; tries++) {
    const changed = withCursor(request, { ...change, type: types[tries] ?? '' });
    if (!changed) break;
    const next = await probeOf(source, changed, positions);
    if (next.first.page && !next.first.lacksRows) return next;
    const named = expectedType(next.first.refusal ?? stringifyJson(next.first.document ?? null));
    if (named) types.splice(tries + 1, 0, named);
  }
  return probe;
}
