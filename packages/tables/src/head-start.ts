import { mkdir, rename } from 'node:fs/promises';
import path from 'node:path';
import { scratchFile } from './context.ts';
import { type Description, ROWS_FILE } from './table/table.ts';
import { countOf, type Selection, writeRows } from './table/write.ts';
import { planColumns, type TypingContext } from './typing/plan.ts';
import type { Source } from './typing/source.ts';

/** Leaves out what is only noted about a column, and changes no statement. */
const keyOf = ({ values, from }: Selection): string =>
  JSON.stringify([values, from], (key, value) => (key === 'respelled' || key === 'givenName' ? undefined : value));

/**
 * Has DuckDB write a large file with the types that its first rows suggest, while all of its rows are still being
 * checked. The result is used only if that check comes to the very same statement.
 */
export class HeadStart {
  private readonly stop = new AbortController();
  private readonly dir: string;
  private readonly planned: Promise<Selection | undefined>;
  private readonly written: Promise<Description | undefined>;

  constructor(guess: Source, context: TypingContext) {
    const signal = AbortSignal.any([this.stop.signal, ...(context.signal ? [context.signal] : [])]);
    this.dir = scratchFile(context);
    // A wrong guess may fail in any way. What is really at fault shows when the rows are written for good.
    this.planned = planColumns(guess, {}, { ...context, signal, warn: () => undefined })
      .then((values) => ({ ...guess, values }))
      .catch(() => undefined);
    this.written = this.planned
      .then(async (selection) => {
        await mkdir(this.dir);
        return selection && writeRows(this.dir, selection, (sql) => countOf(sql, signal));
      })
      .catch(() => undefined);
  }

  /** Moves the rows into `dir` if they are what `proved` would write. */
  async claim(proved: Selection, dir: string): Promise<Description | undefined> {
    const planned = await this.planned;
    if (!planned || keyOf(planned) !== keyOf(proved)) this.stop.abort();
    const written = await this.written;
    if (!written || this.stop.signal.aborted) return undefined;
    // The scratch folder may be on another disk.
    return rename(path.join(this.dir, ROWS_FILE), path.join(dir, ROWS_FILE)).then(
      () => ({
        ...written,
        columns: written.columns.map((column, place) => {
          const { respelled, givenName } = proved.values[place] ?? {};
          return { ...column, respelled, givenName };
        }),
      }),
      () => undefined,
    );
  }

  async abandon(): Promise<void> {
    this.stop.abort();
    await this.written;
  }
}
