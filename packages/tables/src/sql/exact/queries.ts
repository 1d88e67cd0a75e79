import { columnNameOf, fold, leavesOf, mergesRows, type Node, outputNameOf } from '../syntax.ts';
import { type Conversion, decimalType, toFewerPlaces } from './conversions.ts';
import { meet, type Operand, type Pass } from './pass.ts';

/** For a recursive column whose places grow with each step, as under `amount * 1.05`. */
const GROWING_PLACES = 18;
const TOO_MANY_PLACES = `has more than ${GROWING_PLACES} places, which a recursive query cannot keep. Round it in each step, or use DOUBLE.`;

/** By folded name, the columns of numbers and strings: each gives 12 the spelling "12" if the inputs hold both. */
export type MixedColumns = Map<string, Conversion>;

/** The columns of the sides of a UNION, INTERSECT or EXCEPT meet. */
export function readSetOperation(pass: Pass, node: Node, mixed: MixedColumns): void {
  const sides = (node.children ?? []).map((side) => pass.columns(side));
  const byName = node.setop_type === 'UNION_BY_NAME';
  const compares = !node.setop_all || !node.setop_type?.startsWith('UNION');
  const met = new Map<string | number, (typeof sides)[number]>();
  for (const side of sides) {
    for (const [place, column] of side.entries()) {
      const key = byName ? fold(column.name) : place;
      met.set(key, [...(met.get(key) ?? []), column]);
    }
  }
  for (const columns of met.values()) {
    const kinds = new Set(columns.map(({ type }) => type.kind).filter((kind) => kind !== 'null'));
    if (!compares || !kinds.has('json')) meet(columns, 'merge');
    else if (kinds.size > 1) meet(columns, columns.some(({ name }) => mixed.has(fold(name))) ? 'equal' : 'merge');
    else for (const { name, type, convert } of columns) if (type.kind === 'json') convert(mixed.get(fold(name)));
  }
}

/** DuckDB casts each step of a recursive query to the types of its start. `tried` has the places given so far, by column. */
export function readRecursion(pass: Pass, { left, right }: Node, tried: Map<number, number>): void {
  if (!left || !right) return;
  const steps = pass.columns(right);
  for (const [place, start] of pass.columns(left).entries()) {
    const step = steps[place];
    if (!step) continue;
    const before = tried.get(place);
    if (start.type.kind !== 'exact' || step.type.kind !== 'exact' || step.type.scale <= start.type.scale) {
      meet([start, step], 'follow');
    } else if (before === undefined || (before === step.type.scale && before !== GROWING_PLACES)) {
      tried.set(place, step.type.scale);
      meet([start, step], 'follow');
    } else {
      const scale = Math.max(GROWING_PLACES, start.type.scale);
      tried.set(place, GROWING_PLACES);
      start.convert((sql) => `CAST(${sql} AS ${decimalType(scale)})`);
      if (step.type.scale > scale) step.convert(toFewerPlaces(scale, TOO_MANY_PLACES));
    }
  }
}

/** The mixed columns by which a SELECT groups its rows or makes them distinct. */
export function mixedKeysOf(select: Node, mixed: MixedColumns): string[] {
  if (!mergesRows(select)) return [];
  const keys = [...(select.select_list ?? []), ...(select.group_expressions ?? [])];
  return [...mixed.keys()].filter((name) =>
    keys.some((key) => key.class === 'STAR' || fold(columnNameOf(key)) === name),
  );
}

/** 12 and "12" fall into one group, while values without such a twin keep their types. */
export function readGroups(pass: Pass, select: Node, mixed: MixedColumns): void {
  const keys = mixedKeysOf(select, mixed);
  if (keys.length === 0) return;
  const columns: (Operand & { name: string })[] = leavesOf(select.from_table).flatMap(({ subquery }) =>
    subquery ? pass.columns(subquery.node) : [],
  );
  for (const { name, type, convert } of columns)
    if (type.kind === 'json' && keys.includes(fold(name))) convert(mixed.get(fold(name)));
}

/** The entries of a SELECT's ORDER BY that mean a mixed column, each with that column. */
export function mixedOrdersOf(select: Node, mixed: MixedColumns): { order: { expression: Node }; column: Node }[] {
  const items = select.select_list ?? [];
  const orders = select.modifiers?.flatMap((modifier) => modifier.orders ?? []) ?? [];
  return orders.flatMap((order) => {
    const { column_names: names, literal } = order.expression;
    const before = literal?.kind === 'INTEGER' ? items.slice(0, Number(literal.text)) : [];
    const byPlace = before.some((item) => item.class === 'STAR') ? undefined : before.at(-1);
    const byName = names?.length === 1 ? items.find((item) => fold(outputNameOf(item)) === fold(names[0])) : undefined;
    const column = byPlace ?? byName ?? order.expression;
    return column.column_names && mixed.has(fold(columnNameOf(column))) ? [{ order, column }] : [];
  });
}
