import { plainName } from '@penstock/model';
import type { ApiOperation } from './openapi.ts';

/** How a path such as /orders/{id}/items is asked once for each row of /orders. */
export interface Descent {
  parent: ApiOperation;
  /** For each parameter of the path, the parent's column that fills it. */
  columns: Map<string, string>;
  /** The columns that tell whose row it is: the name in the child's table, then the parent's. */
  carry: Record<string, string>;
  /** The file does not say which columns the parent has. */
  isGuess: boolean;
}

const PLACEHOLDER = /\{([^{}]+)\}/g;
const parametersIn = (path: string): string[] => [...path.matchAll(PLACEHOLDER)].map(([, name = '']) => name);
const outlineOf = (path: string): string => path.replace(PLACEHOLDER, '{}').replace(/\/$|\.json$/, '');
const singular = (word: string): string => word.replace(/ies$/, 'y').replace(/(?<=ss|x|ch|sh)es$|(?<!s)s$/, '');

/** The column of a list that a parameter after its path means: `orderId` is `order_id` if there is one, else `id`. */
function columnFor(parameter: string, columns: string[], resource: string): string | undefined {
  const wanted = plainName(parameter);
  const bare = wanted.replace(new RegExp(`^${plainName(singular(resource))}s?`), '');
  const names = [wanted, bare, /id$/.test(wanted) && 'id', ...(bare === '' ? ['slug', 'id', 'name'] : [])];
  return names.map((name) => columns.find((column) => plainName(column) === name)).find(Boolean);
}

/** The parent among `picked` of an operation that reads. One that sends is never wired, as it would act on every row. */
export function descentOf(operation: ApiOperation, picked: readonly ApiOperation[]): Descent | undefined {
  const { path, method } = operation;
  const parameters = parametersIn(path);
  const last = parameters.at(-1);
  if (method !== 'GET' || last === undefined) return undefined;
  const above = outlineOf(path.slice(0, path.lastIndexOf('/{')));
  const parent = picked.find((other) => other.method === 'GET' && other.columns && outlineOf(other.path) === above);
  if (!parent?.columns) return undefined;
  const resource = above.split('/').at(-1) ?? '';
  const isGuess = parent.columns.length === 0;
  const own = isGuess ? 'id' : columnFor(last, parent.columns, resource);
  if (own === undefined) return undefined;

  // What the parent's own path was filled with, it carries.
  const inherited = Object.keys(descentOf(parent, picked)?.carry ?? {});
  const carry = Object.fromEntries(inherited.map((name) => [name, name]));
  const columns = new Map(inherited.toReversed().map((name, back) => [parameters.at(-2 - back) ?? '', name]));
  columns.set(last, own);
  const prefix = singular(resource).replace(/[^\p{L}\p{N}]+/gu, '_');
  const name = plainName(own).startsWith(plainName(prefix)) ? own : `${prefix}_${own}`;
  // A column of the reply must not be written over.
  carry[operation.columns?.includes(name) || name in carry ? `parent_${name}` : name] = own;
  return { parent, columns, carry, isGuess };
}
