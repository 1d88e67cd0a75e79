import { spellableNames } from '../table/names.ts';
import type { StoredTable } from '../table/table.ts';
import {
  columnRef,
  fold,
  leavesOf,
  mergesRows,
  type Node,
  nodesIn,
  outputNameOf,
  ownNodes,
  tableNameOf,
  throughStar,
} from './syntax.ts';

/** A column of masks, which is carried up through the query only if the result needs it. */
interface Mask {
  name: string;
  expose(): void;
}

/** A column of some part of a query. It has a mask if it comes unchanged from one that not every row had. */
interface Traced {
  name: string;
  mask?: Mask;
  place?: number;
}

/** A view of an input that has some of its masks as further columns, from their stored names to those here. */
export interface MaskedView {
  name: string;
  table: StoredTable;
  masks: Map<string, string>;
}

/** A SELECT that sees its columns other than by name would see a mask among them. */
function seesAllColumns(select: Node): boolean {
  const names = leavesOf(select.from_table).map((leaf) => fold(tableNameOf(leaf)));
  const sorts = select.modifiers?.flatMap(({ orders = [] }) => orders.map(({ expression }) => expression)) ?? [];
  return ownNodes(select).some((node) => {
    if (node.class === 'STAR') return !sorts.includes(node) && (node.columns || !select.select_list?.includes(node));
    const [name, ...more] = node.column_names ?? [];
    return (
      node.class === 'POSITIONAL_REFERENCE' || (name !== undefined && more.length === 0 && names.includes(fold(name)))
    );
  });
}

/** Follows columns through plain SELECTs, joins, subqueries and CTEs, so that the result knows which rows had them. */
export class Tracer {
  readonly views: MaskedView[] = [];
  private readonly nodes: Node[];
  private maskCount = 0;

  constructor(
    private readonly root: Node,
    private readonly tables: Map<string, StoredTable>,
  ) {
    this.nodes = nodesIn(root);
  }

  /** Adds the masks to the end of the query's columns, and gives by folded name where each column's is. */
  trace(): { masks: string[]; columns: Map<string, { mask: number; place: number }> } {
    const masks: string[] = [];
    const columns = new Map<string, { mask: number; place: number }>();
    for (const { name, mask, place = 0 } of this.columnsOfQuery(this.root) ?? []) {
      if (!mask) continue;
      if (!masks.includes(mask.name)) masks.push(mask.name);
      mask.expose();
      columns.set(fold(name), { mask: masks.indexOf(mask.name), place });
    }
    return { masks, columns };
  }

  /** Undefined where they are not all known. */
  private columnsOfTable(leaf: Node): Traced[] | undefined {
    if (leaf.column_name_alias?.length) return undefined;
    if (leaf.subquery) return this.columnsOfQuery(leaf.subquery.node);
    if (leaf.type !== 'BASE_TABLE') return undefined;
    const isIt = (name: string | undefined) => fold(name) === fold(leaf.table_name);
    const ctes = this.nodes.flatMap(({ cte_map }) => cte_map?.map.filter(({ key }) => isIt(key)) ?? []);
    const [, table] = [...this.tables].find(([name]) => isIt(name)) ?? [];
    if (ctes.length === 0) return table && this.columnsOfInput(leaf, table);
    const [{ value } = { value: undefined }, ...others] = ctes;
    const isPrivate = others.length === 0 && !table && this.nodes.filter((node) => isIt(node.table_name)).length === 1;
    return value && isPrivate && !value.aliases?.length ? this.columnsOfQuery(value.query_node) : undefined;
  }

  private columnsOfInput(leaf: Node, table: StoredTable): Traced[] {
    const view: MaskedView = { name: '', table, masks: new Map() };
    const maskIn = (stored: string): Mask => {
      const name = `(mask ${++this.maskCount})`;
      const expose = () => {
        view.masks.set(stored, name);
        if (this.views.includes(view)) return;
        view.name = `(masked ${this.views.push(view)})`;
        Object.assign(leaf, { alias: tableNameOf(leaf), table_name: view.name, qualified_name: { path: [view.name] } });
      };
      return { name, expose };
    };
    const stored = new Set(table.columns.flatMap(({ presence }) => presence?.stored ?? []));
    const masks = new Map([...stored].map((name) => [name, maskIn(name)]));
    const names = spellableNames(table.columns.map(({ name }) => name));
    return table.columns.map(({ presence }, place) => ({
      name: names[place] ?? '',
      mask: presence && masks.get(presence.stored),
      place: presence?.place,
    }));
  }

  private columnsOfQuery(select: Node): Traced[] | undefined {
    const items = select.select_list;
    if (!items || mergesRows(select) || seesAllColumns(select)) return undefined;
    const unseen = ownNodes(select).flatMap(({ join_type, right }) =>
      /SEMI|ANTI/.test(join_type ?? '') ? leavesOf(right) : [],
    );
    const leaves = leavesOf(select.from_table)
      .filter((leaf) => !unseen.includes(leaf))
      .map((leaf) => ({ name: fold(tableNameOf(leaf)), columns: this.columnsOfTable(leaf) }));
    const under = (table: string | undefined) => leaves.filter(({ name }) => !table || name === fold(table));
    const stars = items.filter((item) => item.class === 'STAR');
    const traced: Traced[] = [];
    for (const item of items) {
      if (item.class !== 'STAR') {
        const [name, table, ...more] = [...(item.column_names ?? [])].reverse();
        const offered =
          name === undefined || more.length > 0 ? [] : under(table).flatMap(({ columns = [] }) => columns);
        traced.push({ ...offered.find((column) => fold(column.name) === fold(name)), name: outputNameOf(item) ?? '' });
        continue;
      }
      for (const leaf of under(item.relation_name)) {
        if (!leaf.columns) return undefined;
        for (const column of leaf.columns) {
          const shown = throughStar(item, leaf.name, column.name);
          if (shown) traced.push({ ...(!shown.replacement && column), name: shown.name });
        }
      }
    }
    const carried = new Map<Mask, Mask>();
    const carry = (mask: Mask): Mask => ({
      name: mask.name,
      expose() {
        if (items.some((item) => item.alias === mask.name)) return;
        mask.expose();
        const offers = (star: Node) =>
          under(star.relation_name).some(({ columns = [] }) => columns.some((column) => column.mask === mask));
        for (const star of stars.filter(offers)) star.exclude_list?.push(mask.name);
        items.push({ ...columnRef(mask.name), alias: mask.name });
      },
    });
    // A later column of the same name is renamed, and is then not followed.
    const firsts = new Map([...traced].reverse().map((column) => [fold(column.name), column]));
    return [...firsts.values()].reverse().map(({ mask, ...column }) => {
      if (mask && !carried.has(mask)) carried.set(mask, carry(mask));
      return { ...column, mask: mask && carried.get(mask) };
    });
  }
}
