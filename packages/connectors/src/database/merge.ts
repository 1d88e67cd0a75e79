import { identifier } from '@penstock/tables';
import type { Mapping, TargetColumn } from './driver.ts';
import { type Choice, isStated, latestRows, without } from './latest.ts';
import { columnName, columnsOf, findNamed, nameOf, ORDINAL } from './names.ts';
import { joined, sameKey, type Values } from './statements.ts';

export interface Merge extends Choice {
  /** Those of them that the input now lacks become null, unless `partial`. */
  sourceColumns: string[];
}

type Assignment = [column: TargetColumn, value: string];

const asValues = (assignments: Assignment[]): Values =>
  new Map(assignments.map(([{ name }, value]) => [identifier(name), value]));

/** The stored columns that the source once gave, and that no row has now. */
function vanished({ writer, mappings, sourceColumns }: Merge): TargetColumn[] {
  const filled = new Set(mappings.map(({ column }) => column.name));
  const { target, session } = writer;
  const columns = sourceColumns.flatMap((name) => findNamed(target.columns, columnName(name, session.dialect)) ?? []);
  return [...new Set(columns)].filter(({ name }) => !filled.has(name));
}

function assignments(merge: Merge, mappings: Mapping[], unstated: (mapping: Mapping) => string): Assignment[] {
  if (merge.partial) {
    return mappings.map((each) => [
      each.column,
      `CASE WHEN ${isStated(merge, each)} THEN staged.${nameOf(each)} ELSE ${unstated(each)} END`,
    ]);
  }
  const given = mappings.map((each): Assignment => [each.column, `staged.${nameOf(each)}`]);
  return [...given, ...vanished(merge).map((column): Assignment => [column, 'NULL'])];
}

/** An update and an insert, since an upsert would need a unique index and a value for every NOT NULL column. */
export async function mergeRows(merge: Merge): Promise<void> {
  const { writer, mappings, keys, intake } = merge;
  const { dialect } = writer.session;
  const key = columnsOf(keys);
  const latest = await latestRows(merge, await intake.stage(key));
  const inserted = asValues(assignments(merge, mappings, ({ column }) => column.fallback ?? 'NULL'));
  const inOrder = `ORDER BY staged.${identifier(ORDINAL)}`;
  if (writer.target.isMissing) {
    await writer.insert(inserted, `${latest} AS staged`, inOrder);
    return;
  }
  const isNew = await without(merge, latest, sameKey(key));
  const others = mappings.filter((each) => !keys.includes(each));
  const changes = assignments(merge, others, (each) => `kept.${nameOf(each)}`);
  const differences = changes.map(([column, value]) =>
    dialect.differs(`kept.${identifier(column.name)}`, value, column),
  );
  if (changes.length > 0)
    await writer.update(asValues(changes), latest, `${sameKey(key)} AND ${joined(differences, 'OR')}`);
  await writer.insert(inserted, `${latest} AS staged WHERE ${isNew}`, inOrder);
}
