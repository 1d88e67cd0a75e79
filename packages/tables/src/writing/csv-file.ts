import { plural } from '@penstock/model';
import { cellSql } from '../table/values.ts';
import { countOf } from '../table/write.ts';
import { csvLine, csvLineSql, holdsText, isFormula, isFormulaSql } from './csv.ts';
import type { Export } from './export.ts';
import type { Lines } from './lines.ts';

export async function csvLines(rows: Export): Promise<Lines> {
  const { values, from, context, escapeFormulas, onEscaped } = rows;
  if (values.length === 0) return { line: `''`, head: '', between: '', tail: '', empty: '' };
  const names = values.map(({ name }) => name);
  const counts = values.filter(holdsText).map((value) => `count(*) FILTER (${isFormulaSql(cellSql(value))})`);
  const inCells =
    escapeFormulas && counts.length > 0
      ? await countOf(`SELECT list_sum([${counts.join(', ')}]) FROM ${from}`, context.signal)
      : 0;
  const escaped = escapeFormulas ? inCells + names.filter(isFormula).length : 0;
  const header = `${csvLine(names.map((name) => (escapeFormulas && isFormula(name) ? `'${name}` : name)))}\n`;
  if (escaped > 0 && onEscaped) onEscaped(escaped);
  else if (escaped > 0)
    context.warn(
      `Put a ' before ${plural(escaped, 'value')} that a spreadsheet would run as a formula. Set \`escapeFormulas\` to false to leave them.`,
    );
  return { line: csvLineSql(values, inCells > 0), head: header, between: '\n', tail: '\n', empty: header };
}
