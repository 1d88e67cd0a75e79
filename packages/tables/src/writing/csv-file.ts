import { writeFile } from 'node:fs/promises';
import { plural } from '@penstock/model';
import { literal } from '../database/sql-text.ts';
import { cellSql } from '../table/values.ts';
import { countOf } from '../table/write.ts';
import { csvLine, csvLineSql, holdsText, isFormula, isFormulaSql } from './csv.ts';
import { type Export, writeLines } from './export.ts';

export async function writeCsv(rows: Export): Promise<void> {
  const { values, from, file, context, escapeFormulas, onEscaped } = rows;
  if (values.length === 0) return writeFile(file, '');
  const names = values.map(({ name }) => name);
  const counts = values.filter(holdsText).map((value) => `count(*) FILTER (${isFormulaSql(cellSql(value))})`);
  const inCells =
    escapeFormulas && counts.length > 0
      ? await countOf(`SELECT list_sum([${counts.join(', ')}]) FROM ${from}`, context.signal)
      : 0;
  const escaped = escapeFormulas ? inCells + names.filter(isFormula).length : 0;
  const header = `${csvLine(names.map((name) => (escapeFormulas && isFormula(name) ? `'${name}` : name)))}\n`;
  const count = await writeLines(rows, csvLineSql(values, inCells > 0), `, PREFIX ${literal(header)}, SUFFIX '\n'`);
  if (count === 0) await writeFile(file, header);
  if (escaped === 0) return;
  if (onEscaped) return onEscaped(escaped);
  context.warn(
    `Put a ' before ${plural(escaped, 'value')} that a spreadsheet would run as a formula. Set \`escapeFormulas\` to false to leave them.`,
  );
}
