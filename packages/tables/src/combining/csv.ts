import { constants, copyFile } from 'node:fs/promises';
import { type Bytes, plural } from '@penstock/model';
import { runSteps, type Steps } from '../context.ts';
import { Records } from '../reading/csv/records.ts';
import { sliceOf } from '../staging/window.ts';
import { cellSql, isNumeric } from '../table/values.ts';
import { csvLine, holdsText, isFormula } from '../writing/csv.ts';
import { checkIsHeader, joinHeaders, tooWide } from './header.ts';
import {
  type Chunks,
  endsLine,
  inChunks,
  type Job,
  type Row,
  type StoredFile,
  utf8Of,
  writeText,
} from './stored-file.ts';

const SEPARATORS = [',', ';', '\t', '|'];
const SEPARATOR_LINE = /^sep=([^\r\n"])(?:\r\n?|\n)/i;
const DECIMAL_COMMA = /^-?\d+,\d+$/;
const SAMPLE_ROWS = 10;
const ROWS_A_STEP = 10_000;

const unescaped = (text: string): string => (text[0] === "'" && isFormula(text.slice(1)) ? text.slice(1) : text);
const textOf = (cell: string): string => unescaped(cell[0] === '"' ? cell.slice(1, -1).replaceAll('""', '"') : cell);

/** Stands on the header. Undefined if there are only blank lines. */
function atHeader(text: Bytes, separator: string, hasSeparatorLine: boolean): Records | undefined {
  const records = new Records(text, separator);
  if (hasSeparatorLine) records.skipLine();
  while (records.next()) if (!records.isBlank) return records;
  return undefined;
}

/** The one that finds most of the table's columns in the header, and then most cells. */
function findSeparator(text: Bytes, columns: string[]): string {
  const given = new Set(columns);
  const ranked = SEPARATORS.map((separator) => {
    try {
      const cells = atHeader(text, separator, false)?.cells() ?? [];
      return { separator, known: cells.filter((cell) => given.has(cell)).length, width: cells.length };
    } catch {
      // With the wrong separator, quotes seem broken. If they are broken, reading the rows says so.
      return { separator, known: 0, width: 0 };
    }
  });
  return ranked.sort((a, b) => b.known - a.known || b.width - a.width)[0]?.separator ?? ',';
}

/** Goes over all records, since rows added after a quote that is never closed would be lost in it. */
function* survey(records: Records, columns: string[], numeric: Set<string>): Steps<{ hasDecimalComma: boolean }> {
  const sample = [records.cells().map(unescaped)];
  const width = records.count;
  const numbers = records.cells().flatMap((name, place) => (numeric.has(name) ? [place] : []));
  let hasDecimalComma = false;
  for (let count = 1; records.next(); count++) {
    if (records.count > width && !records.isBlank) throw tooWide(records.line);
    if (count < SAMPLE_ROWS) sample.push(records.cells());
    hasDecimalComma ||= numbers.some((place) => place < records.count && DECIMAL_COMMA.test(records.cell(place)));
    if (count % ROWS_A_STEP === 0) yield;
  }
  checkIsHeader(sample, columns);
  return { hasDecimalComma };
}

export async function openCsv(job: Job): Promise<StoredFile> {
  const { table, existing, draft, escapeFormulas, context } = job;
  const columns = table.columns.map(({ name }) => name);
  const text = await utf8Of(job);
  const [separatorLine = '', stated] = SEPARATOR_LINE.exec(sliceOf(text, 0, 16).toString()) ?? [];
  const separator = stated ?? findSeparator(text, columns);
  const first = atHeader(text, separator, stated !== undefined);
  const stored = first?.cells().map(unescaped) ?? [];
  const storedHeader = first ? [first.raw] : [];
  const lineEnd = (first && /\r\n$|\r$/.exec(first.bytes.toString('latin1', first.start, first.at))?.[0]) ?? '\n';
  // Only a file that a spreadsheet has saved with another separator can have decimal commas.
  const numeric = new Set(
    separator === ',' ? [] : table.columns.filter(({ type }) => isNumeric(type)).map(({ name }) => name),
  );
  const hasDecimalComma = first && (await runSteps(survey(first, columns, numeric), context)).hasDecimalComma;
  const { names, nameOf } = joinHeaders(stored, columns);
  const added = names.slice(stored.length);

  let escapes = 0;
  function textCell(value: string, mayBeFormula = true): string {
    const isEscaped = escapeFormulas && mayBeFormula && isFormula(value);
    if (isEscaped) escapes++;
    const cell = csvLine([isEscaped ? `'${value}` : value]);
    return cell[0] !== '"' && cell.includes(separator) ? `"${cell}"` : cell;
  }

  function* rows(): Generator<Row> {
    const records = atHeader(text, separator, stated !== undefined);
    while (records?.next()) {
      const cells: Row['cells'] = new Map();
      for (const [place, name] of stored.slice(0, records.count).entries()) {
        const cell = records.cell(place);
        cells.set(name, records.quoted[place] || cell[0] === '"' ? `"${cell.replaceAll('"', '""')}"` : cell || null);
      }
      const { raw, count } = records;
      yield { cells, raw: raw && raw + separator.repeat(added.length && Math.max(0, names.length - count)) };
    }
  }

  const lineOf = ({ cells, raw }: Row) =>
    (raw ?? (names.map((name) => cells.get(name) ?? '').join(separator) || csvLine([null]))) + lineEnd;

  async function write(chunks: Chunks<Row>, frame: { before: string; flags?: string }): Promise<void> {
    await writeText(draft, chunks, lineOf, context, frame);
    if (escapes === 0) return;
    if (job.onEscaped) return job.onEscaped(escapes);
    context.warn(
      `Put a ' before ${plural(escapes, 'value')} that a spreadsheet would run as a formula. Set \`escapeFormulas\` to false to leave them.`,
    );
  }

  async function append(chunks: Chunks<Row>): Promise<void> {
    await copyFile(existing.path, draft, constants.COPYFILE_FICLONE);
    await write(chunks, { before: endsLine(text) ? '' : lineEnd, flags: 'a' });
  }

  return {
    nameOf,
    rows: () => inChunks(rows()),
    textSql: cellSql,
    cellOf: (cell, value) =>
      hasDecimalComma && isNumeric(value.type) ? cell.replace('.', ',') : textCell(cell, holdsText(value)),
    textOf: (cell) => (hasDecimalComma && DECIMAL_COMMA.test(cell) ? cell.replace(',', '.') : textOf(cell)),
    write(chunks) {
      const mark = text.size < existing.size ? '\ufeff' : '';
      const header = [...storedHeader, ...added.map((name) => textCell(name))].join(separator);
      return write(chunks, { before: mark + separatorLine + header + lineEnd });
    },
    append: first && added.length === 0 ? append : undefined,
  };
}
