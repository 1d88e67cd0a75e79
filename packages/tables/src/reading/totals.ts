import { parseJson, shorten } from '@penstock/model';
import { type Context, runSteps } from '../context.ts';
import { eachLine, lastLine } from '../staging/lines.ts';
import type { Part } from '../staging/part.ts';
import type { PageSettings } from './content.ts';

const WORDS =
  'totals?|subtotal|sum|summe|gesamt|gesamtsumme|gesamtergebnis|insgesamt|totaal|totale|totali|totalt|totaux|somme|suma|summa|razem|celkem|итого|всего';
const LABEL = new RegExp(`(?<![\\p{L}_])(?:${WORDS})(?![\\p{L}_])|^(?:合計|合计|総計|总计|總計|합계)`, 'iu');
const FOOTER = /^(?:(?:grand )?totals?|sum)(?=[\s:]|$)/i;
const NUMBER = /^[-+]?\d[\d.,'’\s]*(?:e[-+]?\d+)?$/i;
const UNITS = /^\s*\p{Sc}?\s*|\s*[\p{Sc}%]?\s*$/gu;
/** A spreadsheet adds doubles, so the last digits of its sums are noise. */
const NOISE = 1e-13;

/** The words with which a row calls itself a total. */
export function totalsLabel(cells: string[]): string | undefined {
  const label = cells.find((cell) => /\p{L}/u.test(cell) && !NUMBER.test(cell))?.trim();
  return label && LABEL.test(label) ? label : undefined;
}

const textOf = (cell = ''): string => (cell.startsWith('"') ? String(parseJson(cell)) : cell);

/** Adds up a column, taking `mark` as its decimal mark. */
class Sum {
  private sum = 0;
  private lost = 0;
  private size = 0;
  private readonly others: RegExp;

  constructor(mark: '.' | ',') {
    this.others = new RegExp(`[^\\deE+${mark}-]`, 'g');
  }

  add(text: string, sign: number): void {
    const value = sign * Number(text.replace(this.others, '').replace(',', '.'));
    const sum = this.sum + value;
    this.lost += Math.abs(this.sum) >= Math.abs(value) ? this.sum - sum + value : value - sum + this.sum;
    this.sum = sum;
    this.size += Math.abs(value);
  }

  get isZero(): boolean {
    return Math.abs(this.sum + this.lost) <= this.size * NOISE;
  }
}

/** Whether the last row holds a number, and none that is not the sum of its column. $11 counts only if it is. */
async function addsUp(part: Part, last: string[], context: Context): Promise<boolean> {
  const amountOf = (text: string) => text.replace(UNITS, '');
  const columns = [...last.entries()]
    .filter(([, text]) => NUMBER.test(amountOf(text)))
    .map(([place, text]) => ({ place, isPlain: NUMBER.test(text.trim()), sums: [new Sum('.'), new Sum(',')] }));
  if (columns.length === 0) return false;
  let row = 0;
  const visit = (bytes: Buffer, start: number, end: number) => {
    const cells = bytes.toString('utf8', start, end).split('\t');
    const sign = ++row === part.rowCount ? -1 : 1;
    for (const { place, sums } of columns) {
      const text = amountOf(textOf(cells[place + 1]));
      if (NUMBER.test(text)) for (const sum of sums) sum.add(text, sign);
    }
  };
  await runSteps(eachLine(part.lines, visit), context);
  const isSum = ({ sums }: { sums: Sum[] }) => sums.some(({ isZero }) => isZero);
  return columns.some(isSum) && columns.every((column) => isSum(column) || !column.isPlain);
}

/** Reads again without a last row of totals, since its label has had a say in the types. */
export function withoutTotals(
  read: (limit: number) => Promise<Part>,
  { keepTotals }: PageSettings,
  context: Context,
): (limit: number) => Promise<Part> {
  return async (limit) => {
    const part = await read(limit);
    if (keepTotals || part.rowCount < 2) return part;
    const last = lastLine(part).split('\t').slice(1).map(textOf);
    const label = totalsLabel(last);
    if (!label || (part.rowCount === limit && (await read(limit + 1)).rowCount > limit)) return part;
    if (!(await addsUp(part, last, context))) return { ...part, totals: FOOTER.exec(label)?.[0] };
    context.warn(`Dropped the last row, "${shorten(label, 60)}", as it totals the others. \`keepTotals\` keeps it.`);
    return read(part.rowCount - 1);
  };
}
