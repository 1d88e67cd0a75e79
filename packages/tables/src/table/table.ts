import { copyFile, link, mkdir, open, readFile, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { type Column, codeOf, PenstockError } from '@penstock/model';

const VERSION = 3;
const DESCRIPTION = 'table.json';
export const ROWS_FILE = 'rows.parquet';

export interface Table {
  dir: string;
  columns: Column[];
  rowCount: number;
}

/** What a column's type alone does not say about how it is kept. */
export interface Storage {
  /** A timestamp with digits below the microsecond. */
  nanoseconds?: boolean;
  /** JSON kept as plain text, because DuckDB's JSON type refuses half a surrogate pair. */
  unchecked?: boolean;
  /** Of such JSON: every value is a string, so it would otherwise be text. */
  allStrings?: boolean;
  /** It came out of SQL, where a null may stand for a key that a row never had. */
  fromSql?: boolean;
  /** Text that is the Base64 of bytes. */
  bytes?: boolean;
  /** Numbers of which some came in another spelling than they now have, such as 1.10. */
  respelled?: boolean;
  /** The name that it came with, if another column had that too, in any case. */
  givenName?: string;
}

export interface StoredColumn extends Column, Storage {
  /** Its name in the file that holds it. */
  stored: string;
  /** The file of outcomes that holds it, if not that of the rows: JSON Lines, or since version 3 Parquet. */
  outcomes?: string;
  /** In that file, in bytes. */
  longestLine?: number;
  /** Since version 2, if some row never had it: the Parquet column of masks that tells which, and its place in them. */
  presence?: { stored: string; place: number };
}

export interface Description {
  rowCount: number;
  columns: StoredColumn[];
}

export type StoredTable = Description & { dir: string };

const publicTable = ({ dir, columns, rowCount }: StoredTable): Table => ({
  dir,
  columns: columns.map(({ name, type }) => ({ name, type })),
  rowCount,
});

export async function loadTable({ dir }: Pick<Table, 'dir'>): Promise<StoredTable> {
  // The description holds no row values, and the native functions keep a name with half a surrogate pair.
  const { version, rowCount, columns }: Description & { version: number } = JSON.parse(
    await readFile(path.join(dir, DESCRIPTION), 'utf8'),
  );
  if (version > VERSION) {
    throw new PenstockError(
      `The table in ${dir} was written by a newer Penstock (version ${version}). Upgrade to open it.`,
    );
  }
  return { dir, rowCount, columns };
}

export async function openTable(dir: string): Promise<Table | undefined> {
  try {
    return publicTable(await loadTable({ dir }));
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    throw error;
  }
}

/** The files that hold the values. A table without columns has none. */
export const filesOf = ({ columns }: Description): string[] => [
  ...new Set(columns.map((column) => column.outcomes ?? ROWS_FILE)),
];

async function sync(file: string): Promise<void> {
  const handle = await open(file, 'r+');
  await handle.sync().finally(() => handle.close());
}

/** Has `fill` write the files. The description comes last, by rename: until then the folder holds no table. */
export async function createTable(dir: string, fill: () => Promise<Description>): Promise<Table> {
  const file = path.join(dir, DESCRIPTION);
  await mkdir(dir, { recursive: true });
  await rm(file, { force: true });
  // An older file here may be a hard link to another table's, and must not be written through.
  await rm(path.join(dir, ROWS_FILE), { force: true });
  const description = await fill();
  const { rowCount, columns } = description;
  await writeFile(`${file}.draft`, JSON.stringify({ version: VERSION, rowCount, columns }));
  await Promise.all([`${DESCRIPTION}.draft`, ...filesOf(description)].map((name) => sync(path.join(dir, name))));
  await rename(`${file}.draft`, file);
  return publicTable({ dir, rowCount, columns });
}

export async function linkFiles(source: StoredTable, dir: string): Promise<void> {
  for (const name of filesOf(source)) {
    const [from, to] = [path.join(source.dir, name), path.join(dir, name)];
    await rm(to, { force: true });
    await link(from, to).catch(() => copyFile(from, to));
  }
}

export async function copyTable(table: Table, dir: string): Promise<Table> {
  if (path.resolve(dir) === path.resolve(table.dir)) return table;
  const source = await loadTable(table);
  return createTable(dir, async () => {
    await linkFiles(source, dir);
    return source;
  });
}
