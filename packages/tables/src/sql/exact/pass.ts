import type { Json } from '@penstock/model';
import { identifier } from '../../database/sql-text.ts';
import { fold, HOLE, type Node, ownNodes, ROWS, type Syntax } from '../syntax.ts';
import { bound, type Conversion, conversionsOf, type Use } from './conversions.ts';
import { type Field, type SqlType, typeOfNumber, typeOfValue, UNKNOWN } from './types.ts';

/** One of the values that meet somewhere: an expression, or a column of a query. */
export interface Operand {
  type: SqlType;
  convert(conversion: Conversion | undefined): void;
}

/** What lasts from one pass to the next. */
export interface Knowledge {
  values: Json[];
  /** The name of each marker, by what it marks. */
  markers: Map<string, string>;
  /** By marker, from the last plan. */
  types: Map<string, SqlType>;
}

export const MARKER = /^\(marker \d+\)$/;
const marked = (sql: string, marker: string): string =>
  `struct_extract(struct_pack("${marker}" := ${sql}), '${marker}')`;

export function meet(operands: Operand[], use: Use): void {
  const conversions = conversionsOf(
    operands.map(({ type }) => type),
    use,
  );
  for (const [place, operand] of operands.entries()) operand.convert(conversions[place]);
}

const makesJson = (node: Node): boolean =>
  node.class === 'CAST' || node.class === 'LAMBDA' || /json|^->/.test(fold(node.function_name));

/**
 * One reading of a query, which notes the types that it wants to know and the conversions that those known call for.
 * A parse tree has no types, so each such value is wrapped in a named struct, whose type the plan then shows.
 */
export class Pass {
  private readonly expressions = new Map<Node, { marker?: string; conversion?: Conversion }>();
  private readonly queries = new Map<Node, { marker: string; conversions: Map<string, Conversion> }>();
  private scope = 0;
  private bareNames = new Set<string>();
  converts = false;

  constructor(private readonly known: Knowledge) {}

  /** Says which query the next expressions are in. */
  enter(query: Node): void {
    this.scope++;
    const computesGroups = query.group_expressions?.some((node) => !node.column_names && !node.literal);
    const names = computesGroups ? ownNodes(query).map(({ column_names }) => column_names) : [];
    this.bareNames = new Set(names.flatMap((parts) => (parts?.length === 1 ? fold(parts[0]) : [])));
  }

  /** Equal expressions share a marker, since one in GROUP BY must stay equal to its twin in SELECT. */
  private markerOf(node: Node): string {
    const text = JSON.stringify(node, (key, value) => {
      if (key === 'alias') return undefined;
      if (key !== 'column_names') return value;
      const parts: string[] = value.map(fold);
      return this.bareNames.has(parts.at(-1) ?? '') ? parts.slice(-1) : parts;
    });
    return this.markerFor(`${this.scope} ${text}`);
  }

  private markerFor(key: string): string {
    const { markers } = this.known;
    const marker = markers.get(key) ?? `(marker ${markers.size})`;
    markers.set(key, marker);
    return marker;
  }

  /** A literal takes its type from what it meets, which a marker would put an end to. */
  private literalType({ literal, identifier: parameter, class: kind }: Node): SqlType | undefined {
    if (kind === 'PARAMETER') return typeOfValue(this.known.values[Number(parameter) - 1] ?? null);
    if (kind === 'STAR' || kind === 'DEFAULT') return UNKNOWN;
    if (kind !== 'CONSTANT') return undefined;
    if (literal?.kind === 'STRING') return { kind: 'text', literal: literal.text ?? '' };
    if (literal?.kind === 'NULL_LITERAL') return { kind: 'null' };
    if (literal?.kind === 'BOOLEAN') return { kind: 'boolean' };
    return typeOfNumber(literal?.text?.replaceAll('_', '') ?? '') ?? UNKNOWN;
  }

  operand(node: Node): Operand {
    const literal = this.literalType(node);
    const edit: { marker?: string; conversion?: Conversion } = literal ? {} : { marker: this.markerOf(node) };
    this.expressions.set(node, edit);
    const type = literal ?? this.known.types.get(edit.marker ?? '') ?? UNKNOWN;
    return {
      type: type.kind === 'json' ? { ...type, isAskedFor: makesJson(node) } : type,
      convert: (conversion) => {
        edit.conversion = conversion;
        this.converts ||= conversion !== undefined;
      },
    };
  }

  /** Empty until a plan has shown them. */
  columns(query: Node): (Operand & Field)[] {
    const edit = this.queries.get(query) ?? {
      marker: this.markerFor(`query ${this.scope} ${JSON.stringify(query)}`),
      conversions: new Map<string, Conversion>(),
    };
    this.queries.set(query, edit);
    const row = this.known.types.get(edit.marker);
    return (row?.kind === 'struct' ? row.fields : []).map((field) => ({
      ...field,
      convert: (conversion) => {
        if (conversion) edit.conversions.set(field.name, conversion);
        this.converts ||= conversion !== undefined;
      },
    }));
  }

  /** Writes the conversions into the tree that was read, and the markers too if it is only to be planned. */
  async apply(syntax: Syntax, withMarkers: boolean): Promise<void> {
    for (const [node, { marker, conversion }] of this.expressions) {
      const value = withMarkers && marker ? marked(HOLE, marker) : HOLE;
      const isCheap = ['COLUMN_REF', 'CONSTANT', 'PARAMETER'].includes(node.class ?? '');
      const namesOnce = conversion?.(HOLE).split(HOLE).length === 2;
      const text = conversion && (isCheap || namesOnce ? conversion(value) : bound(value, conversion, 'value'));
      if (text || value !== HOLE) await syntax.wrap(node, text ?? value);
    }
    for (const [query, { marker, conversions }] of this.queries) {
      const replaced = [...conversions].map(
        ([name, to]) => `${to(`${ROWS}.${identifier(name)}`)} AS ${identifier(name)}`,
      );
      if (replaced.length === 0 && !withMarkers) continue;
      await syntax.wrapQuery(
        query,
        replaced.length > 0 ? `* REPLACE (${replaced.join(', ')})` : '*',
        withMarkers ? `WHERE ${marked(ROWS, marker)} IS NULL` : '',
      );
    }
  }
}
