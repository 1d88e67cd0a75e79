import type { DuckDBConnection } from '@duckdb/node-api';

/** An expression, query or table in DuckDB's parse tree. Only the fields that are read here are named. */
export interface Node {
  type: string;
  /** Only expressions have one. */
  class?: string;
  alias?: string;

  column_names?: string[];
  literal?: { kind: string; text?: string };
  identifier?: string;
  function_name?: string;
  arguments?: { name?: string; expression: Node }[];
  schema?: string;
  qualified_name?: { path: string[] };
  distinct?: boolean;
  children?: Node[];
  child?: Node | null;
  left?: Node | null;
  right?: Node | null;
  input?: Node;
  lower?: Node;
  upper?: Node;
  case_checks?: { then_expr: Node }[];
  else_expr?: Node;
  type_expr?: { type_name?: string };
  partitions?: Node[];
  orders?: { expression: Node }[];
  order_bys?: { orders?: { expression: Node }[] };
  subquery?: { node: Node };
  subquery_type?: string;
  comparison_type?: string;

  relation_name?: string;
  columns?: boolean;
  exclude_list?: string[];
  qualified_exclude_list?: { table: string; column: string }[];
  replace_list?: { key: string; value: Node }[];
  rename_list?: { key: { column: string }; value: string }[];

  select_list?: Node[];
  from_table?: Node;
  group_expressions?: Node[];
  aggregate_handling?: string;
  modifiers?: Node[];
  distinct_on_targets?: Node[];
  cte_map?: { map: { key: string; value: { aliases?: string[]; key_targets?: Node[]; query_node: Node } }[] };
  key_targets?: Node[];
  setop_type?: string;
  setop_all?: boolean;

  table_name?: string;
  column_name_alias?: string[];
  function?: Node;
  values?: Node[][];
  join_type?: string;
  ref_type?: string;
  using_columns?: string[];
  condition?: Node | null;
}

/** Stands in a template for what it wraps. */
export const HOLE = '"(hole)"';
/** The name of a wrapped query's rows. */
export const ROWS = '"(rows)"';

export const fold = (name = ''): string => name.toLowerCase();
export const copyOf = (node: Node): Node => JSON.parse(JSON.stringify(node));
export const argumentsOf = (node: Node): Node[] => node.arguments?.map(({ expression }) => expression) ?? [];
export const isQuery = (node: Node): boolean => !node.class && node.type.endsWith('_NODE');
export const columnNameOf = (node: Node): string | undefined => node.column_names?.at(-1);
export const outputNameOf = (item: Node): string | undefined => item.alias || columnNameOf(item);

export const columnRef = (...names: string[]): Node => ({
  class: 'COLUMN_REF',
  type: 'COLUMN_REF',
  column_names: names,
});

/** The nodes directly below, wherever the tree keeps them. */
export function childrenOf(node: object): Node[] {
  return Object.values(node).flatMap((value: unknown) => {
    if (typeof value !== 'object' || value === null) return [];
    return 'type' in value && typeof value.type === 'string' ? [value as Node] : childrenOf(value);
  });
}

/** The node and all below it, parents first, leaving out what `enters` refuses. */
export function nodesIn(root: Node, enters: (node: Node) => boolean = () => true, found: Node[] = []): Node[] {
  found.push(root);
  for (const child of childrenOf(root)) if (enters(child)) nodesIn(child, enters, found);
  return found;
}

/** The nodes of a query that belong to no query inside it. */
export const ownNodes = (query: Node): Node[] => nodesIn(query, (node) => !isQuery(node));

/** The tables that a FROM joins. */
export const leavesOf = (from: Node | null | undefined): Node[] =>
  from?.type === 'JOIN' ? [from.left, from.right].flatMap(leavesOf) : from && from.type !== 'EMPTY' ? [from] : [];

/** What a query calls one of its tables. */
export const tableNameOf = (leaf: Node): string | undefined =>
  leaf.alias || leaf.table_name || leaf.function?.function_name;

export const mergesRows = ({ group_expressions = [], aggregate_handling, modifiers = [] }: Node): boolean =>
  group_expressions.length > 0 ||
  aggregate_handling === 'FORCE_AGGREGATES' ||
  modifiers.some(
    ({ type, distinct_on_targets = [] }) => type === 'DISTINCT_MODIFIER' && distinct_on_targets.length === 0,
  );

/** How a `*` shows a table's column. Undefined if it leaves it out. */
export function throughStar(star: Node, table: string, name: string): { name: string; replacement?: Node } | undefined {
  const isIt = (other: string) => fold(other) === fold(name);
  const isExcluded =
    star.exclude_list?.some(isIt) ||
    star.qualified_exclude_list?.some((each) => fold(each.table) === fold(table) && isIt(each.column));
  if (isExcluded) return undefined;
  return {
    name: star.rename_list?.find(({ key }) => isIt(key.column))?.value ?? name,
    replacement: star.replace_list?.find(({ key }) => isIt(key))?.value,
  };
}

/** Changes a node in place, so that whatever points to it sees the change. */
export function become(node: Node, other: Node): void {
  const fields = { ...other };
  for (const key of Object.keys(node)) Reflect.deleteProperty(node, key);
  Object.assign(node, fields);
}

// A sample's 10.0 percent must go back as a double, and JavaScript would write 10.
const WHOLE_DOUBLE = /("(?:value|sample_rate)":)(-?\d+\.0)\b/g;
const KEPT_DOUBLE = /\{"double":"([-\d.]+)"\}/g;

/** Turns queries into trees and back, with DuckDB's own parser. */
export class Syntax {
  private readonly templates = new Map<string, Node>();

  constructor(private readonly connection: DuckDBConnection) {}

  async call(expression: string, argument: string): Promise<string> {
    return String((await (await this.connection.run(`SELECT ${expression}`, [argument])).getRows())[0]?.[0]);
  }

  /** Undefined where DuckDB has no tree to give, as for a PIVOT that finds its own columns. */
  async parse(query: string): Promise<Node | undefined> {
    const text = await this.call('json_serialize_sql($1::VARCHAR)', query);
    const { statements }: { statements?: { node: Node }[] } = JSON.parse(
      text.replace(WHOLE_DOUBLE, '$1{"double":"$2"}'),
      (key, value) => (key.startsWith('query_location') ? undefined : value),
    );
    return statements?.[0]?.node;
  }

  print(query: Node): Promise<string> {
    return this.call(
      'json_deserialize_sql($1::JSON)',
      JSON.stringify({ error: false, statements: [{ node: query }] }).replace(KEPT_DOUBLE, '$1'),
    );
  }

  /** The name that DuckDB gives an expression without an alias. */
  async nameOf(expression: Node): Promise<string> {
    return (await this.print({ ...(await this.query('SELECT 1')), select_list: [expression] })).slice('SELECT '.length);
  }

  async query(text: string): Promise<Node> {
    const tree = this.templates.get(text) ?? (await this.parse(text));
    if (!tree) throw new Error(`This template does not parse: ${text}`);
    this.templates.set(text, tree);
    return copyOf(tree);
  }

  /** The expression with `fillings` for HOLE, or for "(hole)".0, "(hole)".1… */
  async expression(text: string, ...fillings: Node[]): Promise<Node> {
    const [tree] = (await this.query(`SELECT ${text}`)).select_list ?? [];
    if (!tree) throw new Error(`This template is no expression: ${text}`);
    for (const node of nodesIn(tree)) {
      const [first, place = 0] = node.column_names ?? [];
      const filling = `"${first}"` === HOLE && fillings[Number(place)];
      if (filling) become(node, { ...filling, alias: node.alias });
    }
    return tree;
  }

  /** Puts an expression inside a template, under the name that it had. */
  async wrap(node: Node, text: string, fillings = [node]): Promise<void> {
    become(node, { ...(await this.expression(text, ...fillings)), alias: node.alias });
  }

  /** Puts a query inside `SELECT items FROM it rest`. */
  async wrapQuery(node: Node, items: string, rest = ''): Promise<void> {
    const outer = await this.query(`SELECT ${items} FROM (SELECT 1) AS ${ROWS} ${rest}`);
    if (outer.from_table?.subquery) outer.from_table.subquery.node = { ...node };
    become(node, outer);
  }

  /** Makes a table a subquery of that name, whose columns can then be changed. */
  async toSubquery(leaf: Node, name: string): Promise<void> {
    const { from_table: subquery } = await this.query('FROM (FROM t)');
    if (!subquery?.subquery) return;
    subquery.subquery.node.from_table = { ...leaf };
    become(leaf, { ...subquery, alias: name });
  }
}
