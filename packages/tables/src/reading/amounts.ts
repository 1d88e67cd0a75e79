import { quoteList } from '@penstock/model';
import type { Context } from '../context.ts';
import type { PageSettings } from './content.ts';

const AMOUNT = /^-?(\p{Sc} ?)?-?\d[\d.,' ]*?( ?[\p{Sc}%])?$/u;

/** A `format` such as $1,234.5, if all the values are numbers but for one sign or for wide digits. */
function exampleOf(values: string[]): string | undefined {
  const plain = values.map((value) => value.normalize('NFKC'));
  const examples = plain.map((value) => (AMOUNT.test(value) ? value.replace(AMOUNT, '$1#$2') : undefined));
  const [example] = examples;
  if (values.length < 2 || !example || examples.some((other) => other !== example)) return undefined;
  if (example === '#' && !values.some((value) => /[０-９]/.test(value))) return undefined;
  return example.replace('#', plain.some((value) => /,\d\d?\D*$/.test(value)) ? '1.234,5' : '1,234.5');
}

/** Tells how to read columns such as $19.47 as numbers, going by the first rows. Left alone, they stay as they came. */
export function tellOfAmounts(header: string[], rows: string[][], settings: PageSettings, { warn }: Context): void {
  const declared = new Set(Object.keys(settings.columns ?? {}).map((name) => name.toLowerCase()));
  const isValue = (cell: string) => cell !== '' && !settings.nullValues?.includes(cell);
  const found = header.flatMap((cell, place) => {
    const name = cell.trim();
    const example = exampleOf(rows.map((row) => row[place]?.trim() ?? '').filter(isValue));
    return name && example && !declared.has(name.toLowerCase()) ? { name, example } : [];
  });
  const [first] = found;
  if (!first) return;
  warn(
    `The numbers in ${quoteList(found.map(({ name }) => name))} stay text, as they have a sign such as $ or %, or wide digits. ` +
      `To read them, give an example under \`columns\`: {"type": "decimal", "format": "${first.example}"}.`,
  );
}
