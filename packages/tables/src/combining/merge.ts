import { crc32 } from 'node:zlib';
import { PenstockError } from '@penstock/model';
import { type Context, scratchFile } from '../context.ts';
import { streamTexts } from '../database/database.ts';
import { delimitedScan } from '../database/sql-text.ts';
import { compareVersions } from './newest.ts';
import { type Cell, type Chunks, type Row, type StoredFile, writeText } from './stored-file.ts';

// Rows are sorted on disk, by key to find each key's outcome and then by place, so that memory stays flat.

/** New rows are numbered from here, past any stored one. */
const FIRST_NEW = 2 ** 48;
const HASHES = 2 ** 22;

export interface MergeRules {
  /** These are the file's names. */
  key: string[];
  newest: string | undefined;
  overridesStored?: boolean | undefined;
  /** Columns that the table lacks, and that a new version empties. */
  emptied: string[];
}

/** A row of the table, with the columns that it says nothing about. */
export type NewRow = Row & { unstated?: string[] };

/** What a sorted line holds: the key, the row's place among the stored and then the new rows, and the row. */
type Version = [key: string, place: number, cells: [string, Cell][], unstated?: string[]];
/** No cells where the row gives way to an earlier one of its key. */
type Change = [place: number, cells?: [string, Cell][]];

const lineOf = (key: string, place: number, { cells, unstated }: NewRow) => [
  key,
  place,
  JSON.stringify([key, place, [...cells], unstated ?? []]),
];

/** Writes lines of tab-separated fields, and gives the SQL that reads them. */
async function stage(chunks: Chunks<(string | number)[]>, width: number, context: Context): Promise<string> {
  const file = scratchFile(context);
  let longestLine = 0;
  const spell = (fields: (string | number)[]) => {
    const line = `${fields.join('\t')}\n`;
    longestLine = Math.max(longestLine, Buffer.byteLength(line));
    return line;
  };
  await writeText(file, chunks, spell, context);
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
  const keyOf = ({ cells }: Row) => rules.key.map((name) => textOf(cells.get(name)));
  // Most stored rows have no new version, and a table of hashes spares writing those out.
  const isGiven = new Uint8Array(HASHES);

  async function* newLines() {
    let count = 0;
    for await (const rows of added) {
      yield rows.map((row) => {
        const parts = keyOf(row);
        count++;
        if (parts.includes(null)) {
          throw new PenstockError(
            `Row ${count} has no value in "${rules.key[parts.indexOf(null)]}", and a merge needs every \`key\` column.`,
            { field: 'key' },
          );
        }
        const key = JSON.stringify(parts);
        isGiven[crc32(key) % HASHES] = 1;
        return lineOf(key, FIRST_NEW + count, row);
      });
    }
  }

  async function* storedLines() {
    let count = 0;
    for await (const rows of file.rows()) {
      yield rows.flatMap((row) => {
        const [key, place] = [JSON.stringify(keyOf(row)), count++];
        return isGiven[crc32(key) % HASHES] ? [lineOf(key, place, row)] : [];
      });
    }
  }

  const fresh = await stage(newLines(), 3, context);
  const stored = await stage(storedLines(), 3, context);
  const byKey = `SELECT c2 FROM (FROM ${stored} WHERE c0 IN (SELECT c0 FROM ${fresh}) UNION ALL FROM ${fresh}) ORDER BY c0, c1::BIGINT`;

  async function* changes(): AsyncGenerator<Change[]> {
    let outcome: Outcome | undefined;
    for await (const chunk of parsed<Version>(byKey, context)) {
      const found: Change[] = [];
      for (const [key, place, cells, unstated = []] of chunk) {
        if (outcome?.key !== key) {
          found.push(...(outcome?.changes ?? []));
          outcome = new Outcome(key, place, rules);
        } else if (place < FIRST_NEW) found.push([place]);
        const version = textOf(cells.find(([name]) => name === rules.newest)?.[1]);
        if (place < FIRST_NEW) outcome.addStored(cells, rules.overridesStored ? null : version);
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
