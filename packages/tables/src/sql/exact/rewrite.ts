import { type Json, PenstockError, shorten } from '@penstock/model';
import { DECIMAL_DIGITS } from '../../typing/numbers.ts';
import {
  argumentsOf,
  columnNameOf,
  columnRef,
  copyOf,
  fold,
  HOLE,
  isQuery,
  leavesOf,
  type Node,
  nodesIn,
  ownNodes,
  type Syntax,
  tableNameOf,
} from '../syntax.ts';
import { Expressions } from './expressions.ts';
import { type Knowledge, Pass } from './pass.ts';
import { markedTypes, type Plan, planOf, rounds } from './plan.ts';
import {
  type MixedColumns,
  mixedKeysOf,
  mixedOrdersOf,
  readGroups,
  readRecursion,
  readSetOperation,
} from './queries.ts';
import { typeOfNumber } from './types.ts';
import { joinsByName, needsConditions, spellConditions } from './using.ts';

export interface Inputs {
  values: Json[];
  hasJson: boolean;
  mixed: MixedColumns;
}

export interface Rewritten {
  tree: Node;
  /** Whether any conversion was needed. If not, `tree` is the query's own. */
  converts: boolean;
  /** Whether DuckDB would still round somewhere. */
  rounds: boolean;
}

/** A conversion may change the types above it, so a query needs a pass for each level at which that happens. */
const MOST_PASSES = 64;

const [A, B, C] = [0, 1, 2].map((place) => `${HOLE}."${place}"`);
/** DuckDB's macros that hide a comparison or a CASE, by name and number of arguments. */
const MACROS: Record<string, string> = {
  'nullif 2': `CASE WHEN ${A} = ${B} THEN NULL ELSE ${A} END`,
  'if 3': `CASE WHEN ${A} THEN ${B} ELSE ${C} END`,
};

/** DuckDB reads a fraction that no decimal holds as a double. */
function checkLiteral({ literal }: Node): void {
  const type = literal?.kind === 'NUMERIC' ? typeOfNumber(literal.text ?? '') : undefined;
  if (type?.kind !== 'exact' || type.isInteger || type.whole + type.scale <= DECIMAL_DIGITS) return;
  throw new PenstockError(
    `The number ${shorten(literal?.text ?? '')} has more than ${DECIMAL_DIGITS} digits, and would be rounded. Put it in quotes to keep it as text, or end it with e0 for a float.`,
    { field: 'query' },
  );
}

/** Makes `lower(code)` of `code.lower()`, which the parser takes for a function in a schema. */
function spellCall(node: Node, mixed: MixedColumns): void {
  const path = node.qualified_name?.path ?? [];
  if (node.class !== 'FUNCTION' || !mixed.has(fold(path.at(-2)))) return;
  const first = { name: '', expression: columnRef(...path.slice(0, -1)) };
  Object.assign(node, { schema: '', catalog: '', qualified_name: { path: path.slice(-1) } });
  node.arguments = [first, ...(node.arguments ?? [])];
}

/** The sides of a set operation become subqueries, whose tables and expressions its ORDER BY no longer sees. */
async function orderByNames({ modifiers = [] }: Node, syntax: Syntax): Promise<void> {
  for (const order of modifiers.flatMap(({ orders = [] }) => orders)) {
    const { expression } = order;
    if (['COLUMN_REF', 'FUNCTION', 'OPERATOR', 'CASE', 'CAST'].includes(expression.class ?? ''))
      order.expression = columnRef(columnNameOf(expression) ?? (await syntax.nameOf(expression)));
  }
}

/** The same query in a form that has a place for every conversion. */
async function normalise(given: Node, syntax: Syntax, { mixed }: Inputs): Promise<Node> {
  const tree = copyOf(given);
  let unnamed = 0;
  // An expression's name would change with its text.
  for (const item of nodesIn(tree).flatMap((node) => (node === tree ? [] : (node.select_list ?? [])))) {
    const parts = nodesIn(item, (node) => !isQuery(node));
    const isPlain =
      item.class === 'COLUMN_REF' || item.class === 'CONSTANT' || parts.some((part) => part.class === 'STAR');
    if (!item.alias && !isPlain) item.alias = await syntax.nameOf(item);
  }
  for (const node of nodesIn(tree).reverse()) {
    checkLiteral(node);
    spellCall(node, mixed);
    const macro = MACROS[`${fold(node.function_name)} ${node.arguments?.length}`];
    if (macro) await syntax.wrap(node, macro, argumentsOf(node));
    if (node.type === 'SET_OPERATION_NODE') await orderByNames(node, syntax);
    if (node.type !== 'SELECT_NODE') continue;
    for (const { order, column } of mixedOrdersOf(node, mixed)) order.expression = { ...column, alias: '' };
    if (ownNodes(node).some(joinsByName) || mixedKeysOf(node, mixed).length > 0)
      for (const leaf of leavesOf(node.from_table))
        await syntax.toSubquery(leaf, tableNameOf(leaf) ?? `(table ${++unnamed})`);
  }
  return copyOf(tree);
}

/** Reads a query again and again, each time with the types that the last reading's plan showed. */
class Rewriter {
  private readonly known: Knowledge;
  private readonly recursions = new Map<number, Map<number, number>>();

  constructor(
    private tree: Node,
    private readonly syntax: Syntax,
    private readonly inputs: Inputs,
  ) {
    this.known = { values: inputs.values, markers: new Map(), types: new Map() };
  }

  async run(): Promise<Rewritten | undefined> {
    let plan: Plan | undefined;
    let last = '';
    for (let count = 0; count < MOST_PASSES; count++) {
      if (await this.spellJoins()) continue;
      const probe = copyOf(this.tree);
      const pass = this.read(probe);
      await pass.apply(this.syntax, true);
      const text = JSON.stringify(probe);
      if (plan && text === last) return this.finish(plan);
      last = text;
      plan = await planOf(this.syntax, copyOf(probe), this.inputs.values);
      if (!plan) return undefined;
      this.known.types = markedTypes(plan);
    }
    return undefined;
  }

  private async finish(plan: Plan): Promise<Rewritten> {
    const pass = this.read(this.tree);
    await pass.apply(this.syntax, false);
    return { tree: copyOf(this.tree), converts: pass.converts, rounds: await rounds(this.syntax, plan) };
  }

  private read(tree: Node): Pass {
    const { hasJson, mixed } = this.inputs;
    const pass = new Pass(this.known);
    const expressions = new Expressions(pass, hasJson);
    for (const [place, query] of nodesIn(tree).filter(isQuery).entries()) {
      pass.enter(query);
      for (const node of ownNodes(query)) expressions.read(node);
      if (query.type === 'SET_OPERATION_NODE') readSetOperation(pass, query, mixed);
      if (query.type === 'RECURSIVE_CTE_NODE') {
        const tried = this.recursions.get(place) ?? new Map<number, number>();
        this.recursions.set(place, tried);
        readRecursion(pass, query, tried);
      }
      if (query.type !== 'SELECT_NODE') continue;
      // This asks for the types that `spellJoins` needs.
      needsConditions(pass, query);
      readGroups(pass, query, mixed);
      expressions.asText(mixedOrdersOf(query, mixed).map(({ order }) => order.expression));
    }
    return pass;
  }

  /** Changes the query for good, one SELECT at a time, and says whether it did. */
  private async spellJoins(): Promise<boolean> {
    const pass = new Pass(this.known);
    for (const query of nodesIn(this.tree).filter(isQuery)) {
      pass.enter(query);
      if (query.type !== 'SELECT_NODE' || !needsConditions(pass, query)) continue;
      await spellConditions(pass, query, this.syntax);
      this.tree = copyOf(this.tree);
      return true;
    }
    return false;
  }
}

/** Writes a conversion out wherever DuckDB's own would change a value. Undefined if the types cannot be found out. */
export async function withExactConversions(
  query: Node,
  syntax: Syntax,
  inputs: Inputs,
): Promise<Rewritten | undefined> {
  const result = await new Rewriter(await normalise(query, syntax, inputs), syntax, inputs).run();
  return result && (result.converts ? result : { ...result, tree: query });
}
