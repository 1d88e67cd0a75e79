import { identifier, literal } from './sql-text.ts';

/** Not the file's own name, which would make `raw.orders` ambiguous inside raw.duckdb. */
export const ATTACHED = 'penstock: file';

/** Makes a DuckDB file the database in which names are looked up. */
export const attachSql = (file: string, { readOnly }: { readOnly: boolean }): string =>
  `ATTACH ${literal(file)} AS ${identifier(ATTACHED)} (TYPE duckdb${readOnly ? ', READ_ONLY' : ''});
  SET search_path = ${literal(`${identifier(ATTACHED)}.main,memory.main`)}`;

export const DETACH = `USE memory; DETACH ${identifier(ATTACHED)}`;
