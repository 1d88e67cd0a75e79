import { type Element, isTag } from 'domhandler';
import { checkColumnCount } from '../../table/names.ts';
import type { PageSettings } from '../content.ts';
import type { Cell, Grid } from '../grid.ts';
import { headlessName } from '../header.ts';
import { textOf } from './text.ts';

const MOST_SPANNED = 1000;
const ROWS_A_STEP = 5000;

/** A place in the table, and whether a cell further left spans it. */
type Slot = Cell & { isSpanned?: boolean };

const childrenOf = (parent: Element, ...names: string[]): Element[] =>
  parent.children.filter(isTag).filter(({ name }) => names.includes(name));

/** Lays out the rows of one head, body or foot, which no cell spans out of. */
function* slotsOf(rows: Element[]): Generator<Slot[]> {
  const above: ({ slot: Slot; last: number } | undefined)[] = [];
  for (const [index, row] of rows.entries()) {
    const slots = Array.from(above, (span) => (span && span.last >= index ? span.slot : undefined));
    let place = 0;
    for (const cell of childrenOf(row, 'td', 'th')) {
      while (slots[place]) place++;
      const text = textOf(cell);
      const width = Math.min(MOST_SPANNED, Math.max(1, Number.parseInt(cell.attribs.colspan ?? '', 10) || 1));
      const height = Number.parseInt(cell.attribs.rowspan ?? '', 10);
      checkColumnCount(place + width);
      for (let step = 0; step < width; step++, place++) {
        const slot = { text, isSpanned: step > 0 };
        slots[place] = slot;
        if (height > 1 || height === 0)
          above[place] = { slot: { ...slot, isCovered: true }, last: height === 0 ? rows.length : index + height - 1 };
      }
    }
    yield Array.from(slots, (slot) => slot ?? { text: '' });
  }
}

const cellsOf = (slots: Slot[]): Cell[] => slots.map((slot) => (slot.isSpanned ? { text: '' } : slot));

/** One name for each column from a header of several rows: "Sales" above "Q1" is "Sales Q1". */
function joinedHeader(rows: Slot[][]): Cell[] {
  return Array.from({ length: Math.max(...rows.map(({ length }) => length)) }, (_, place) => {
    const words = rows.flatMap((slots, index) => {
      const slot = slots[place];
      return slot?.text && !(slot.isCovered && index > 0) ? slot.text : [];
    });
    return { text: words.join(' ').replaceAll('\n', ' ') };
  });
}

export function gridOf(table: Element, size: number, { skipLines }: PageSettings): Grid {
  const groups = ['thead', 'tbody', 'tfoot'].flatMap((name) => childrenOf(table, name));
  const rowsOf = groups.map((group) => childrenOf(group, 'tr'));
  const all = rowsOf.flat();
  const hasHead = groups[0]?.name === 'thead';
  const hasSpans = (row: Element) => childrenOf(row, 'th').some(({ attribs }) => attribs.colspan || attribs.rowspan);
  const isHeading = (row: Element, above: Element | undefined) =>
    hasHead
      ? row.parent === groups[0]
      : (!above || hasSpans(above)) && childrenOf(row, 'td').every((cell) => textOf(cell) === '');
  const headings =
    skipLines === undefined
      ? Math.max(
          0,
          all.findIndex((row, index) => !isHeading(row, all[index - 1])),
        )
      : 0;

  // In a list of facts each row has its own label, and the first is no header.
  const isFact = (row: Element) =>
    childrenOf(row, 'td', 'th')
      .map(({ name }) => name)
      .join() === 'th,td';
  const isHeadless = skipLines === undefined && !hasHead && headings === 0 && all.length > 0 && all.every(isFact);

  // Long tables show their header again, between the rows or at the foot.
  const namesOf = (row: Element) => childrenOf(row, 'td', 'th').map(textOf).join('\t');
  const names = new Set(all.slice(0, headings).map(namesOf));
  const isHeaderAgain = (row: Element | undefined) =>
    row !== undefined && childrenOf(row, 'td').length === 0 && names.has(namesOf(row));

  return {
    size,
    *eachRow(visit, isDone) {
      const header: Slot[][] = [];
      let [line, shift] = [0, 0];
      if (isHeadless)
        visit(
          [0, 1].map((place) => ({ text: headlessName(place) })),
          ++shift,
        );
      for (const rows of rowsOf) {
        for (const slots of slotsOf(rows)) {
          if (isDone()) return;
          if (++line % ROWS_A_STEP === 0) yield;
          if (line > headings && isHeaderAgain(all[line - 1])) {
            shift--;
            continue;
          }
          const cells = cellsOf(slots);
          const filled = cells.filter(({ text }) => text !== '');
          const isTitle =
            header.length === 0 && filled.length < 2 && slots[0]?.text !== '' && slots.at(-1)?.text !== '';
          if (line > headings || (line < headings && isTitle))
            visit(cells, line + shift - Math.max(0, header.length - 1));
          else header.push(slots);
          if (line === headings) visit(joinedHeader(header), line - header.length + 1);
        }
      }
    },
  };
}
