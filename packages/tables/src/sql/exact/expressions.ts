import { DECIMAL_DIGITS } from '../../typing/numbers.ts';
import { argumentsOf, fold, type Node } from '../syntax.ts';
import { decimalType, eachItem, jsonAsText, type Use } from './conversions.ts';
import { meet, type Operand, type Pass } from './pass.ts';

const EQUALITY = /^COMPARE_(EQUAL|NOTEQUAL|(NOT_)?DISTINCT_FROM|(NOT_)?IN)$/;
const SEARCHES_LISTS = /^((list|array)_(contains|has|position|indexof|has_any|has_all)|contains|&&|@>|<@)$/;
const JOINS_LISTS = /^((list|array)_(append|prepend|push_back|push_front|concat|cat|intersect)|\|\|)$/;
/** Functions that read JSON as such, or hand a value on as it is. */
const KEEPS_JSON =
  /json|^->|^(list|array|struct|map|union|variant|arg_?m(in|ax))|^(m(in|ax)_by|row|any_value|arbitrary|first|last|(first|last|nth)_value|mode|unnest|typeof|alias|cast_to_type|count)$/;
const READS_TEXT = /^(varchar|text|string|decimal|numeric)$/;
/** The places that a value between two others may need beyond theirs. */
const INTERPOLATED_PLACES: Record<string, number> = { median: 1, mad: 2, quantile_cont: 6 };

const useOf = (comparison = ''): Use => (EQUALITY.test(comparison) ? 'equal' : 'order');
const isRow = (node: Node): boolean => node.function_name === 'row';
const given = (...nodes: (Node | null | undefined)[]): Node[] => nodes.flatMap((node) => node ?? []);

/** Finds the places in expressions where values meet, or where one is read as text. */
export class Expressions {
  constructor(
    private readonly pass: Pass,
    /** Whether any input has a column of JSON. */
    private readonly hasJson: boolean,
  ) {}

  read(node: Node): void {
    if (node.class === 'COMPARISON') this.meet(given(node.left, node.right), useOf(node.type));
    else if (node.class === 'BETWEEN') this.meet(given(node.input, node.lower, node.upper), 'order');
    else if (node.class === 'CASE')
      this.meet(given(...(node.case_checks ?? []).map((check) => check.then_expr), node.else_expr), 'merge');
    else if (node.class === 'OPERATOR' && EQUALITY.test(node.type)) this.meet(node.children ?? [], 'equal');
    else if (node.type === 'OPERATOR_COALESCE' || node.type === 'ARRAY_CONSTRUCTOR')
      this.meet(node.children ?? [], 'merge');
    else if (node.class === 'CAST' && READS_TEXT.test(fold(node.type_expr?.type_name))) this.asText(given(node.child));
    else if (node.class === 'COLLATE') this.asText(given(node.child));
    else if (node.type === 'ARRAY_SLICE') this.asText(given(node.children?.[0]));
    else if (node.subquery_type === 'ANY') this.readIn(node);
    else if (node.function_name !== undefined) this.readCall(node);
    else if (node.type === 'DISTINCT_MODIFIER') this.asText(node.distinct_on_targets ?? []);
    else if (node.type === 'EXPRESSION_LIST') this.meetInColumns(node.values ?? [], 'merge');
  }

  private meet(nodes: Node[], use: Use): void {
    if (nodes.length < 2) return;
    if (nodes.every(isRow)) this.meetInColumns(nodes.map(argumentsOf), use);
    else meet(this.operands(nodes), use);
  }

  private meetInColumns(rows: Node[][], use: Use): void {
    for (const place of rows[0]?.keys() ?? [])
      this.meet(
        rows.flatMap((row) => row[place] ?? []),
        use,
      );
  }

  private operands(nodes: Node[]): Operand[] {
    return nodes.map((node) => this.pass.operand(node));
  }

  asText(nodes: Node[]): void {
    const mayBeJson = (node: Node) =>
      ['COLUMN_REF', 'CASE', 'SUBQUERY', 'WINDOW', 'OPERATOR'].includes(node.class ?? '') ||
      KEEPS_JSON.test(fold(node.function_name));
    if (this.hasJson) unquote(this.operands(nodes.filter(mayBeJson)));
  }

  private readIn({ child, subquery, comparison_type }: Node): void {
    if (!child || !subquery) return;
    const columns = this.pass.columns(subquery.node);
    const values = this.operands(isRow(child) ? argumentsOf(child) : [child]);
    if (values.length !== columns.length) return;
    for (const [place, column] of columns.entries()) meet([values[place] ?? column, column], useOf(comparison_type));
  }

  private readCall(node: Node): void {
    const [name, nodes] = [fold(node.function_name), argumentsOf(node)];
    const morePlaces = INTERPOLATED_PLACES[name];
    this.asText([...(node.partitions ?? []), ...(node.orders ?? []).map(({ expression }) => expression)]);
    if (name === 'list_value' || name === 'array_value') this.meet(nodes, 'merge');
    else if (name === 'array_to_string' && this.hasJson) unquote(this.operands(given(nodes[0])).map(itemsOf));
    else if (name === 'lag' || name === 'lead') this.meet(given(nodes[0], nodes[2]), 'follow');
    else if (['greatest', 'least', '%', 'mod'].includes(name)) {
      const operands = this.operands(nodes);
      const kinds = operands.map(({ type }) => type.kind);
      // A remainder of floats is a float, as other sums with them are.
      const isSum = name === '%' || name === 'mod';
      if (!isSum || !kinds.includes('float')) meet(operands, kinds.includes('json') ? 'order' : 'merge');
    } else if (SEARCHES_LISTS.test(name) || JOINS_LISTS.test(name))
      meetInLists(this.operands(nodes), SEARCHES_LISTS.test(name) ? 'equal' : 'merge');
    else if (morePlaces && nodes[0]) {
      // WITHIN GROUP (ORDER BY x) leaves only the fraction as an argument.
      const [ordered] = node.order_bys?.orders ?? [];
      const { type, convert } = this.pass.operand(
        ordered && name === 'quantile_cont' && nodes.length === 1 ? ordered.expression : nodes[0],
      );
      if (type.kind === 'exact' && !type.isInteger)
        convert((sql) => `CAST(${sql} AS ${decimalType(Math.min(DECIMAL_DIGITS, type.scale + morePlaces))})`);
    } else if (!KEEPS_JSON.test(name) || (name === 'count' && node.distinct)) this.asText(nodes);
  }
}

function unquote(operands: Operand[]): void {
  for (const { type, convert } of operands) if (type.kind === 'json' && !type.isAskedFor) convert(jsonAsText);
}

const itemsOf = ({ type, convert }: Operand): Operand =>
  type.kind === 'list' ? { type: type.item, convert: (each) => convert(eachItem(each, -1)) } : { type, convert };

/** The items of a list meet those of another, or a single value. Without a list, these functions read text. */
function meetInLists(operands: Operand[], use: Use): void {
  if (operands.some(({ type }) => type.kind === 'list')) meet(operands.map(itemsOf), use);
  else unquote(operands);
}
