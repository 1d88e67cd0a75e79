import { PenstockError } from '@penstock/model';
import { type Context, scratchFile } from '../context.ts';
import { streamTexts } from '../database/database.ts';
import { delimitedScan } from '../database/sql-text.ts';
import { compareVersions } from './newest.ts';
import { type Cell, type Chunks, type Row, type StoredFile, writeText } from './stored-file.ts';

// Rows are sorted on disk, by key to find each key's outcome and then by place, so that memory stays flat.

export interface MergeRules {
  /** These are the file's names. */
  key: string[];
  newest: string | undefined;
  /** Columns that the table lacks, and that a new version empties. */
  emptied: string[];
}

/** A row of the table, with the columns that it says nothing about. */
export type NewRow = Row & { unstated?: string[] };

/** What a sorted line holds: the key, the row's place among the stored and then the new rows, and the row. */
type Version = [key: string, place: number, cells: [string, Cell][], unstated?: string[]];
/** No cells where the row gives way to an earlier one of its key. */
type Change = [place: number, cells?: [string, Cell][]];

/** Writes lines of tab-separated fields, and gives the SQL that reads them. */
async function stage(chunks: Chunks<(string | number)[]>, width: number, context: Context): Promise<string> {
  const file = scratchFile(context);
  let longestLine = 0;
  const lineOf = (fields: (string | number)[]) => {
    const line = `${fields.join('\t')}\n`;
    longestLine = Math.max(longestLine, Buffer.byteLength(line));
    return line;
  };
  await writeText(file, chunks, lineOf, context);
  return delimitedScan(
    [file],
    { width, longestLine },
    `header = false, delim = '\t', quote = '', escape = '', new_line = '\\n'`,
  );
}

async function* parsed<T>(sql: string, { signal }: Context): AsyncGenerator<T[]> {
  for await (const lines of streamTexts((given) => `${sql} OFFSET ${given}`, signal))
    yield lines.map((line): T => JSON.parse(line));
}

/** The versions of one key, taken in order of place. Each cell is that of the newest version that states it. */
class Outcome {
  private readonly cells = new Map<string, { cell: Cell; version: string | null }>();
  private stored: { version: string | null } | undefined;
  private isChanged = false;

  constructor(
    readonly key: string,
    readonly place: number,
    private readonly rules: MergeRules,
  ) {}

  addStored(cells: Version[2], version: string | null): void {
    this.isChanged = this.stored !== undefined;
    if (this.stored && this.isOlder(version, this.stored.version)) return;
    this.stored = { version };
    this.cells.clear();
    for (const [name, cell] of cells) this.cells.set(name, { cell, version });
  }

  addNew(cells: Version[2], unstated: string[], version: string | null): void {
    if (this.stored && this.isOlder(version, this.stored.version)) return;
    this.isChanged = true;
    const silent = new Set(unstated);
    const emptied = this.rules.emptied.filter((name) => this.cells.has(name)).map((name) => [name, null] as const);
    for (const [name, cell] of [...cells, ...emptied]) {
      const held = this.cells.get(name);
      if (held && (silent.has(name) || this.isOlder(version, held.version))) continue;
      this.cells.set(name, { cell, version: silent.has(name) ? null : version });
    }
  }

  get changes(): Change[] {
    return this.isChanged ? [[this.place, Array.from(this.cells, ([name, { cell }]) => [name, cell])]] : [];
  }

  private isOlder(version: string | null, than: string | null): boolean {
    return compareVersions(version, than, this.rules.newest ?? '') < 0;
  }
}

/** The stored rows in their places, with those of a key in `added` changed, and then the rows of new keys. */
export async function* merged(
  file: StoredFile,
  added: Chunks<NewRow>,
  rules: MergeRules,
  context: Context,
): AsyncGenerator<Row[]> {
  const textOf = (cell: Cell | undefined) => (typeof cell === 'string' ? file.textOf(cell) : null);
  let count = 0;

  /** A stored row without a key matches none, and stays. */
  async function* versions(chunks: Chunks<NewRow>, firstNew?: number) {
    for await (const rows of chunks) {
      yield rows.flatMap(({ cells, unstated = [] }) => {
        const place = count++;
        const parts = rules.key.map((name) => textOf(cells.get(name)));
        const key = JSON.stringify(parts);
        if (!parts.includes(null)) return [[key, place, JSON.stringify([key, place, [...cells], unstated])]];
        if (firstNew === undefined) return [];
        throw new PenstockError(
          `Row ${place - firstNew + 1} has no value in "${rules.key[parts.indexOf(null)]}", and a merge needs every \`key\` column.`,
          { field: 'key' },
        );
      });
    }
  }

  const stored = await stage(versions(file.rows()), 3, context);
  const storedCount = count;
  const fresh = await stage(versions(added, storedCount), 3, context);
  const byKey = `SELECT c2 FROM (FROM ${stored} WHERE c0 IN (SELECT c0 FROM ${fresh}) UNION ALL FROM ${fresh}) ORDER BY c0, c1::BIGINT`;

  async function* changes(): AsyncGenerator<Change[]> {
    let outcome: Outcome | undefined;
    for await (const chunk of parsed<Version>(byKey, context)) {
      const found: Change[] = [];
      for (const [key, place, cells, unstated = []] of chunk) {
        if (outcome?.key !== key) {
          found.push(...(outcome?.changes ?? []));
          outcome = new Outcome(key, place, rules);
        } else if (place < storedCount) found.push([place]);
        const version = textOf(cells.find(([name]) => name === rules.newest)?.[1]);
        if (place < storedCount) outcome.addStored(cells, version);
        else outcome.addNew(cells, unstated, version);
      }
      yield found;
    }
    yield outcome?.changes ?? [];
  }

  async function* changeLines() {
    for await (const chunk of changes()) yield chunk.map((change) => [change[0], JSON.stringify(change)]);
  }

  const byPlace = `SELECT c1 FROM ${await stage(changeLines(), 2, context)} ORDER BY c0::BIGINT`;
  yield* withChanges(file.rows(), parsed<Change>(byPlace, context));
}

async function* withChanges(stored: Chunks<Row>, changes: AsyncGenerator<Change[]>): AsyncGenerator<Row[]> {
  const rowsOf = ([, cells]: Change): Row[] => (cells ? [{ cells: new Map(cells) }] : []);
  /** The next is the last. */
  let coming: Change[] = [];
  let [place, hasMore] = [0, true];
  try {
    for await (const chunk of stored) {
      const rows: Row[] = [];
      for (const row of chunk) {
        if (coming.length === 0 && hasMore) {
          const next = await changes.next();
          [coming, hasMore] = next.done ? [[], false] : [next.value.reverse(), true];
        }
        const change = coming.at(-1)?.[0] === place ? coming.pop() : undefined;
        rows.push(...(change ? rowsOf(change) : [row]));
        place++;
      }
      yield rows;
    }
    yield coming.reverse().flatMap(rowsOf);
    for await (const chunk of changes) yield chunk.flatMap(rowsOf);
  } finally {
    await changes.return(undefined);
  }
}
