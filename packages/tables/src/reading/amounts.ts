import { quoteList } from '@penstock/model';
import type { Context } from '../context.ts';
import type { PageSettings } from './content.ts';
import type { Cell } from './grid.ts';

const AMOUNT = /^-?(\p{Sc} ?)?-?\d[\d.,' ]*?( ?[\p{Sc}%])?$/u;
/** Longer numbers and those with leading zeros are text for a reason. */
const SHORT_NUMBER = /^-?(0|[1-9]\d{0,14})(\.\d{1,15})?$/;

/** A `format` such as $1,234.5, if all the values are numbers but for one sign or for wide digits. */
function exampleOf(values: string[]): string | undefined {
  const plain = values.map((value) => value.normalize('NFKC'));
  const examples = plain.map((value) => (AMOUNT.test(value) ? value.replace(AMOUNT, '$1#$2') : undefined));
  const [example] = examples;
  if (values.length < 2 || !example || examples.some((other) => other !== example)) return undefined;
  if (example === '#' && !values.some((value) => /[０-９]/.test(value))) return undefined;
  return example.replace('#', plain.some((value) => /,\d\d?\D*$/.test(value)) ? '1.234,5' : '1,234.5');
}

/** The named columns that `columns` gives no type, with their values in these rows. */
function untypedColumns(header: string[], rows: string[][], { columns = {}, nullValues }: PageSettings) {
  const declared = new Set(Object.keys(columns).map((name) => name.toLowerCase()));
  const isValue = (cell: string) => cell !== '' && !nullValues?.includes(cell);
  return header.flatMap((cell, place) => {
    const name = cell.trim();
    if (!name || declared.has(name.toLowerCase())) return [];
    return { name, place, values: rows.map((row) => row[place]?.trim() ?? '').filter(isValue) };
  });
}

/** Tells how to read columns such as $19.47 as numbers, going by the first rows. Left alone, they stay as they came. */
export function tellOfAmounts(header: string[], rows: string[][], settings: PageSettings, { warn }: Context): void {
  const found = untypedColumns(header, rows, settings).flatMap(({ name, values }) => {
    const example = exampleOf(values);
    return example ? { name, example } : [];
  });
  const [first] = found;
  if (!first) return;
  warn(
    `The numbers in ${quoteList(found.map(({ name }) => name))} stay text, as they have a sign such as $ or %, or wide digits. ` +
      `To read them, give an example under \`columns\`: {"type": "decimal", "format": "${first.example}"}.`,
  );
}

/** The same for numbers that a workbook stores as text. */
export function tellOfTextCells(header: string[], rows: Cell[][], settings: PageSettings, { warn }: Context): void {
  const texts = rows.map((cells) => cells.map(({ text }) => text));
  const isTextNumber = (cell?: Cell) => cell?.kind === 'text' && SHORT_NUMBER.test(cell.text);
  const names = untypedColumns(header, texts, settings)
    .filter(({ values }) => values.length > 1 && values.every((value) => SHORT_NUMBER.test(value)))
    .filter(({ place }) => rows.some((cells) => isTextNumber(cells[place])))
    .map(({ name }) => name);
  if (names.length === 0) return;
  warn(
    `The numbers in ${quoteList(names)} stay text, as the workbook stores them as text. ` +
      'If they are amounts, set their type to decimal under `columns`; if they are codes, to text.',
  );
}
