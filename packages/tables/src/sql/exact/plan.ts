import type { Json } from '@penstock/model';
import { literal } from '../../database/sql-text.ts';
import { bind } from '../parameters.ts';
import { type Node, nodesIn, type Syntax } from '../syntax.ts';
import { MARKER } from './pass.ts';
import { type PlanType, type SqlType, typeInPlan, UNKNOWN } from './types.ts';

interface Bound {
  type?: unknown;
  return_type?: PlanType;
  children?: Bound[];
  query_location?: number;
  class?: string;
  value?: { type?: PlanType } | null;
}

/** A query as DuckDB has bound it. */
export interface Plan {
  text: string;
  expressions: Bound[];
}

const BIGNUM = /^-?\d{39,}$/;
const NOT_FINITE = /"value":-?(nan|inf(inity)?)/gi;

const planTypeOf = (bound: Bound): PlanType | undefined => bound.return_type ?? bound.value?.type;

/** Every object in a JSON text that `wanted` accepts. */
function objectsIn(json: string, wanted: (object: Bound) => boolean): Bound[] {
  const found: Bound[] = [];
  JSON.parse(json, (_, value) => {
    if (typeof value === 'object' && value !== null && wanted(value)) found.push(value);
    return value;
  });
  return found;
}

/** Binds a query and runs nothing. It spoils the tree. Undefined if the query does not bind. */
export async function planOf(syntax: Syntax, query: Node, values: Json[]): Promise<Plan | undefined> {
  for (const node of nodesIn(query).filter((each) => each.class === 'PARAMETER')) {
    const { value, type } = bind(values[Number(node.identifier) - 1] ?? null);
    const text = literal(String(value).replaceAll('\0', ''));
    await syntax.wrap(node, value === null ? 'NULL' : typeof value === 'string' ? text : `${text}::${type}`);
  }
  // A plan's text cannot hold a recursion's USING KEY, which has no bearing on types.
  for (const node of nodesIn(query)) {
    for (const each of [node, ...(node.cte_map?.map.map(({ value }) => value) ?? [])]) each.key_targets &&= [];
    if (node.qualified_name?.path[0] === 'recurring')
      Object.assign(node, { schema_name: '', qualified_name: { path: [node.table_name] } });
  }
  // A constant of that type spoils the plan's text.
  for (const node of nodesIn(query).filter(
    ({ literal }) => literal?.kind !== 'STRING' && BIGNUM.test(literal?.text ?? ''),
  ))
    await syntax.wrap(node, '1::BIGNUM');
  const text = await syntax.print(query);
  const json = await syntax.call('json_serialize_plan($1::VARCHAR, optimize := false)', text);
  if (!json.startsWith('{"error":false')) return undefined;
  return {
    text,
    expressions: objectsIn(json.replace(NOT_FINITE, '"value":null'), (object) => planTypeOf(object) !== undefined),
  };
}

/** A marker inside COLUMNS(*) stands for several values, and may have no one type. */
export function markedTypes({ expressions }: Plan): Map<string, SqlType> {
  const types = new Map<string, SqlType>();
  for (const bound of expressions) {
    const [field] = planTypeOf(bound)?.type_info?.child_types ?? [];
    if (!field?.first || !MARKER.test(field.first)) continue;
    const [type, other] = [typeInPlan(field.second), types.get(field.first)];
    types.set(field.first, !other || JSON.stringify(other) === JSON.stringify(type) ? type : UNKNOWN);
  }
  return types;
}

function dropsPlaces(from: SqlType, to: SqlType): boolean {
  if (from.kind === 'list' && to.kind === 'list') return dropsPlaces(from.item, to.item);
  if (from.kind === 'struct' && to.kind === 'struct')
    return from.fields.some(({ name, type }) =>
      dropsPlaces(type, to.fields.find((field) => field.name === name)?.type ?? UNKNOWN),
    );
  return from.kind === 'exact' && to.kind === 'exact' && !to.isInteger && to.scale < from.scale;
}

const typeOf = (bound: Bound | undefined): SqlType => {
  const type = bound && planTypeOf(bound);
  return type ? typeInPlan(type) : UNKNOWN;
};

/** Whether a plan still rounds where the query has no cast, in a function that no rule here knows. */
export async function rounds(syntax: Syntax, { text, expressions }: Plan): Promise<boolean> {
  const rounding = expressions.filter(
    (bound) => bound.type === 'OPERATOR_CAST' && dropsPlaces(typeOf(bound.children?.[0]), typeOf(bound)),
  );
  if (rounding.length === 0) return false;
  const tree = await syntax.call('json_serialize_sql($1::VARCHAR)', text);
  const written = new Set(objectsIn(tree, (node) => node.class === 'CAST').map((cast) => cast.query_location));
  // A cast that DuckDB adds has the place of what it casts.
  return rounding.some(
    ({ query_location: place, children: [child] = [] }) => !written.has(place) || child?.query_location === place,
  );
}
