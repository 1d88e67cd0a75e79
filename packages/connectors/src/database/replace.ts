import { columnsOf, nameOf } from './names.ts';
import type { Prepared } from './prepare.ts';
import { anyRow, keyAmong, stagedValues } from './statements.ts';

/** Adds the rows. The table has been emptied, if it is to be. */
export async function appendRows({ writer, mappings, intake, rowCount }: Prepared): Promise<void> {
  writer.account.added = rowCount;
  if (writer.rules.isDryRun) return;
  if (intake.insert) await intake.insert();
  else await writer.insert(stagedValues(columnsOf(mappings)), `${await intake.stage([])} AS staged`);
}

/** Null counts as a key like any other. */
export async function replaceKeys({ writer, mappings, keys, intake }: Prepared): Promise<void> {
  const { session } = writer;
  const staged = `${await intake.stage(columnsOf(keys))} AS staged`;
  const tests: string[] = [];
  let hasNulls = false;
  for (const name of keys.map(nameOf)) {
    const isNullable = await anyRow(session, `${staged} WHERE ${name} IS NULL`);
    tests.push(
      isNullable ? session.dialect.sameOrNull(`kept.${name}`, `staged.${name}`) : `kept.${name} = staged.${name}`,
    );
    hasNulls ||= isNullable;
  }
  writer.account.deleted = await writer.deleteToReplace(
    hasNulls ? `EXISTS (SELECT 1 FROM ${staged} WHERE ${tests.join(' AND ')})` : keyAmong(columnsOf(keys), staged),
  );
  writer.account.added = await writer.insert(stagedValues(columnsOf(mappings)), staged);
}
