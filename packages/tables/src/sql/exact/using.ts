import { become, columnRef, fold, HOLE, leavesOf, type Node, ownNodes, type Syntax, throughStar } from '../syntax.ts';
import { conversionsOf } from './conversions.ts';
import type { Pass } from './pass.ts';
import type { Field } from './types.ts';

/** A column that a part of FROM offers under a bare name. */
interface Offer extends Field {
  value: Node;
  /** The table in whose place `*` shows it. */
  table: string;
  isJoined?: boolean;
}

const [FIRST, SECOND] = [`${HOLE}."0"`, `${HOLE}."1"`];

export const joinsByName = ({ using_columns = [], ref_type }: Node): boolean =>
  ref_type === 'NATURAL' || (using_columns.length > 0 && ref_type !== 'ASOF');

function columnsOf(pass: Pass, { subquery, alias = '' }: Node): Offer[] {
  const columns = subquery ? pass.columns(subquery.node) : [];
  return columns.map(({ name, type }) => ({ name, type, table: alias, value: columnRef(alias, name) }));
}

/** The pairs of columns that a join matches by name. */
function pairsOf(join: Node, left: Offer[], right: Offer[]): [Offer, Offer][] {
  const names = join.ref_type === 'NATURAL' ? right.map(({ name }) => name) : (join.using_columns ?? []);
  return (joinsByName(join) ? names : []).flatMap((name): [Offer, Offer][] => {
    const [a, b] = [left, right].map((side) => side.find((offer) => fold(offer.name) === fold(name)));
    return a && b ? [[a, b]] : [];
  });
}

/** Whether the keys of a USING or NATURAL join need a conversion, for which that syntax has no place. */
export function needsConditions(pass: Pass, select: Node): boolean {
  const offers = (from: Node | null | undefined) => leavesOf(from).flatMap((leaf) => columnsOf(pass, leaf));
  const pairs = ownNodes(select)
    .filter(joinsByName)
    .flatMap((join) => pairsOf(join, offers(join.left), offers(join.right)));
  return pairs.some(([a, b]) => conversionsOf([a.type, b.type], 'equal').some(Boolean));
}

/** Writes each such join of a SELECT with ON, so that its keys still appear once, and under their bare names. */
export async function spellConditions(pass: Pass, select: Node, syntax: Syntax): Promise<void> {
  const hidden: Offer[] = [];
  const columns = new Map(leavesOf(select.from_table).map((leaf) => [leaf, columnsOf(pass, leaf)]));
  const bareNames = ownNodes(select).filter(({ column_names }) => column_names?.length === 1);

  async function offersOf(from: Node): Promise<Offer[]> {
    if (from.type !== 'JOIN' || !from.left || !from.right) return columns.get(from) ?? [];
    const [left, right] = [await offersOf(from.left), await offersOf(from.right)];
    const showsRight = from.join_type !== 'SEMI' && from.join_type !== 'ANTI';
    for (const [a, b] of pairsOf(from, left, right)) {
      const equal = await syntax.expression(`${FIRST} = ${SECOND}`, a.value, b.value);
      from.condition = from.condition
        ? await syntax.expression(`${FIRST} AND ${SECOND}`, from.condition, equal)
        : equal;
      if (from.join_type === 'RIGHT') a.value = b.value;
      if (from.join_type === 'FULL')
        a.value = await syntax.expression(`coalesce(${FIRST}, ${SECOND})`, a.value, b.value);
      a.isJoined = true;
      right.splice(right.indexOf(b), 1);
      if (showsRight) hidden.push(b);
    }
    if (joinsByName(from)) Object.assign(from, { using_columns: [], ref_type: 'REGULAR' });
    return showsRight ? [...left, ...right] : left;
  }

  const offers = select.from_table ? await offersOf(select.from_table) : [];
  const keys = offers.filter(({ isJoined }) => isJoined);
  const items = select.select_list ?? [];
  const aliases = items.map(({ alias }) => fold(alias));
  const sorts = new Set(select.modifiers?.flatMap(({ orders = [] }) => orders.map(({ expression }) => expression)));
  for (const node of bareNames) {
    const [name] = node.column_names ?? [];
    const key = keys.find((each) => fold(each.name) === fold(name));
    if (!key || (sorts.has(node) && aliases.includes(fold(name)))) continue;
    become(node, { ...key.value, alias: node.alias || (items.includes(node) ? name : '') });
  }
  for (const star of ownNodes(select).filter((node) => isWholeStar(node) && !sorts.has(node))) {
    if (items.includes(star) && !star.columns) items.splice(items.indexOf(star), 1, ...itemsOf(star, offers));
    else star.qualified_exclude_list?.push(...hidden.map(({ table, name }) => ({ table, column: name })));
  }
}

const isWholeStar = (node: Node): boolean => node.class === 'STAR' && !node.relation_name;

function itemsOf(star: Node, offers: Offer[]): Node[] {
  return offers.flatMap(({ name, table, value }) => {
    const shown = throughStar(star, table, name);
    return shown ? [{ ...(shown.replacement ?? value), alias: shown.name }] : [];
  });
}
