import { PenstockError } from '@penstock/model';
import { type Context, runSteps } from '../context.ts';
import { eachLine } from '../staging/lines.ts';
import { type Notes, type Part, PartWriter } from '../staging/part.ts';
import { isPresent } from '../staging/presence.ts';
import { IN_MEMORY_BYTES } from '../staging/window.ts';
import { columnKeys } from '../table/names.ts';
import type { Page } from './page.ts';

/** Says which of several files or sheets is at fault. */
export async function within<T>(name: string, { signal }: Context, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (signal?.aborted || !(error instanceof PenstockError)) throw error;
    throw new PenstockError(`In "${name}": ${error.message}`, { ...error, cause: error });
  }
}

/** The rows of each page in turn, up to `limit` in all. Only one page is held at a time. */
export async function* partsOf(
  pages: AsyncIterable<Page>,
  limit: number,
  context: Context,
): AsyncGenerator<{ page: Page; part: Part }> {
  let left = limit;
  for await (const page of pages) {
    const part = await within(page.origin, context, () => page.part(left));
    yield { page, part };
    left -= part.rowCount;
    if (left <= 0) return;
  }
}

/** The rows of several pages as those of one, their columns matched by name. */
export async function joinPages(pages: AsyncIterable<Page>, limit: number, context: Context): Promise<Part> {
  const writer = new PartWriter(context, IN_MEMORY_BYTES + 1);
  const placeByKey = new Map<string, number>();
  const [titles, repeated] = [new Set<string>(), new Set<string>()];
  const notes: Notes = {};
  for await (const { part } of partsOf(pages, limit, context)) {
    const keys = columnKeys(part.columns.map(({ name }) => name));
    const ownPlaces: (number | undefined)[] = [];
    for (const [own, { name, unnamed, tally }] of part.columns.entries()) {
      const key = keys[own] ?? name;
      const place = placeByKey.get(key) ?? writer.addColumn(name, unnamed);
      placeByKey.set(key, place);
      writer.tallyAt(place).add(tally);
      ownPlaces[place] = own;
    }
    const copyRow = (bytes: Buffer, start: number, end: number) => {
      const [mask = '', ...cells] = bytes.toString('utf8', start, end).split('\t');
      writer.startRow((place) => {
        const own = ownPlaces[place];
        return own !== undefined && isPresent(bytes, own, start + 1, start + mask.length);
      });
      writer.output.text(Array.from(ownPlaces, (own) => `\t${cells[own ?? cells.length] ?? ''}`).join(''));
      writer.endRow();
    };
    await runSteps(eachLine(part.lines, copyRow), context);
    for (const title of part.titles ?? []) titles.add(title);
    for (const path of part.repeated ?? []) repeated.add(path);
    notes.blankRows = (notes.blankRows ?? 0) + (part.blankRows ?? 0);
    notes.totals ??= part.totals;
    notes.subheader ??= part.subheader;
  }
  return { ...writer.finish(), ...notes, titles: [...titles], repeated };
}
