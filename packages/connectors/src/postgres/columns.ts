import { type ColumnType, codeOf, PenstockError } from '@penstock/model';
import { DatabaseError, escapeIdentifier, escapeLiteral } from 'pg';
import { serverWords } from './errors.ts';
import { holdsText } from './fit.ts';
import type { InputColumn } from './input.ts';
import { columnName, findNamed } from './names.ts';
import type { Session } from './session.ts';
import { ensureSchema, type Target, type TargetColumn } from './target.ts';
import { placeTwins } from './twins.ts';

/** A column of the input, and the one that takes it. */
export interface Mapping {
  input: InputColumn;
  column: TargetColumn;
  isNew: boolean;
}

const STORED_AS: Record<ColumnType, { declared: string; base: string }> = {
  text: { declared: 'text', base: 'text' },
  integer: { declared: 'bigint', base: 'int8' },
  decimal: { declared: 'numeric', base: 'numeric' },
  float: { declared: 'double precision', base: 'float8' },
  boolean: { declared: 'boolean', base: 'bool' },
  date: { declared: 'date', base: 'date' },
  timestamp: { declared: 'timestamptz', base: 'timestamptz' },
  json: { declared: 'jsonb', base: 'jsonb' },
};

// Later loads look for this text, so it must never change.
const inferredComment = (base: string): string => `Penstock inferred ${base}, and widens it if later rows need that.`;

/** Penstock chose the type from the rows that it had, and nobody has changed the type or the comment since. */
export const isInferred = ({ comment, base, modifier, isArray }: TargetColumn): boolean =>
  comment === inferredComment(base) && modifier === -1 && !isArray;

function inferredColumn(name: string, type: ColumnType): TargetColumn {
  const stored = STORED_AS[type];
  return { name, ...stored, modifier: -1, isArray: false, comment: inferredComment(stored.base) };
}

export const nameOf = ({ column }: Mapping): string => escapeIdentifier(column.name);
export const namesOf = (mappings: Mapping[]): string => mappings.map(nameOf).join(', ');

export function mapColumns(inputs: InputColumn[], target: Target, warn: (message: string) => void): Mapping[] {
  const taken = new Map<string, string>();
  const twins = placeTwins(inputs, target.existing?.columns.map(({ name }) => name) ?? []);
  return inputs.map((input) => {
    const wanted = twins.get(input) ?? input.name;
    const name = columnName(wanted);
    const found = findNamed(target.existing?.columns ?? [], name);
    const column = found ?? inferredColumn(name, input.type);
    const rival = taken.get(column.name);
    if (rival !== undefined) {
      throw new PenstockError(
        `Columns "${rival}" and "${input.name}" would both go into "${column.name}". Rename one.`,
      );
    }
    taken.set(column.name, input.name);
    if (!found && name !== wanted) warn(`PostgreSQL cannot have a column "${input.name}", so it is called "${name}".`);
    return { input, column, isNew: !found };
  });
}

const commentOn = (target: Target, { name, comment }: TargetColumn): string =>
  `COMMENT ON COLUMN ${target.sql}.${escapeIdentifier(name)} IS ${escapeLiteral(comment ?? '')}`;

/** Makes the schema, the table and the columns that are missing. */
export async function createMissing(session: Session, target: Target, mappings: Mapping[]): Promise<void> {
  const added = mappings.filter(({ isNew }) => isNew);
  if (added.length === 0) return;
  if (!target.existing) await ensureSchema(session, target.schema);
  const definitions = added.map((mapping) => `${nameOf(mapping)} ${mapping.column.declared}`);
  const change = target.existing
    ? `ALTER TABLE ${target.sql} ${definitions.map((definition) => `ADD ${definition}`).join(', ')}`
    : `CREATE TABLE ${target.sql} (${definitions.join(', ')})`;
  try {
    await session.run([change, ...added.map(({ column }) => commentOn(target, column))].join(';\n'));
  } catch (error) {
    if (!(error instanceof DatabaseError) || !target.existing) throw error;
    throw new PenstockError(
      `${target.sql} lacks ${namesOf(added)}, and the load cannot add to its columns: ${serverWords(error)} Add them yourself, or leave them out with a sql node.`,
    );
  }
}

/** As text, the key 1.10 would arrive as 1.1, which may be another row's. */
export function checkSpellings(target: Target, mappings: Mapping[], keys: Mapping[]): void {
  for (const mapping of mappings) {
    const { input, column } = mapping;
    const isKey = keys.includes(mapping) || column.isUnique;
    if (!isKey || !input.respelled || input.type === 'text' || !holdsText(column)) continue;
    throw new PenstockError(
      `The key "${column.name}" of ${target.sql} is ${column.declared}, but "${input.name}" was read as numbers, which makes 1.1 of 1.10. Nothing was loaded. Give it the type text under the collector's \`columns\`.`,
      { field: 'key' },
    );
  }
}

/** The narrowest type that holds both what an inferred column has and what comes. Other columns stay as they are. */
export function widerType(column: TargetColumn, incoming: ColumnType): ColumnType | undefined {
  const { base } = column;
  if (!isInferred(column) || base === STORED_AS[incoming].base || base === 'jsonb' || base === 'text') return undefined;
  if (incoming === 'json') return 'json';
  if (['int8', 'float8'].includes(base) && ['integer', 'decimal', 'float'].includes(incoming)) return 'decimal';
  return base === 'date' && incoming === 'timestamp' ? 'timestamp' : 'text';
}

/** Changes an inferred column's type. Its values go through their JSON, which spells each exactly. */
export async function retype(session: Session, target: Target, name: string, type: ColumnType): Promise<TargetColumn> {
  const column = inferredColumn(name, type);
  const quoted = escapeIdentifier(name);
  const using = type === 'json' ? `to_jsonb(${quoted})` : `(to_json(${quoted}) #>> '{}')::${column.declared}`;
  await session.run(
    `ALTER TABLE ${target.sql} ALTER ${quoted} TYPE ${column.declared} USING ${using}; ${commentOn(target, column)}`,
  );
  return column;
}

/** Views on the column, or a user who does not own the table. */
const CANNOT_ALTER = ['0A000', '42501'];

/** A column that has only had nulls is text for want of better. It takes the type of its first values. */
export async function settlePlaceholder(session: Session, target: Target, mapping: Mapping): Promise<Mapping> {
  const { input, column } = mapping;
  if (!isInferred(column) || column.base !== 'text' || input.type === 'text') return mapping;
  try {
    return await session.attempt(async () => {
      const filled = await session.value(`SELECT true FROM ${target.sql} WHERE ${nameOf(mapping)} IS NOT NULL LIMIT 1`);
      return filled ? mapping : { ...mapping, column: await retype(session, target, column.name, input.type) };
    });
  } catch (error) {
    // Text holds the values as well.
    if (CANNOT_ALTER.includes(codeOf(error) ?? '')) return mapping;
    throw error;
  }
}
