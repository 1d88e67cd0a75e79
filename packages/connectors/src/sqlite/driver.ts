import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { ExactNumber, type Json, messageOf, PenstockError, textOf } from '@penstock/model';
import type { Database } from '../database/driver.ts';
import { notOneSelect, opensAsSelect, readSpooled } from '../database/reading.ts';
import { dialect } from './dialect.ts';
import { withProcess } from './process.ts';
import { sessionOf } from './session.ts';
import { type Bound, wholeNumber, wholeText } from './values.ts';

const QUOTED_OR_COMMENT = /'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|--.*|\/\*[\s\S]*?\*\//g;

/** The library would pass over all statements but the first. */
function onlySelect(query: string, places: number): string {
  const code = query.replace(QUOTED_OR_COMMENT, (text) => (/^[-/]/.test(text) ? ' ' : '_').repeat(text.length));
  const end = code.includes(';') ? code.indexOf(';') : code.length;
  if (!opensAsSelect(query) || /[^\s;]/.test(code.slice(end))) throw notOneSelect();
  // It would take a null for each of these, and find no rows.
  if (code.split('?').length - 1 > places || /(?<![\p{L}\w$])[:@$][\p{L}\w]/u.test(code)) {
    const message = 'The query has a placeholder, such as ? or :name, that gets no value. Write $params.name instead.';
    throw new PenstockError(message, { field: 'query' });
  }
  return query.slice(0, end);
}

function bound(value: Json): Bound {
  if (value === null) return null;
  if (typeof value === 'boolean') return BigInt(value);
  return typeof value === 'number' || value instanceof ExactNumber
    ? wholeNumber(String(value))
    : wholeText(textOf(value));
}

const namingFile = (file: string) => (error: unknown) => {
  if (messageOf(error) !== 'file is not a database') throw error;
  throw new PenstockError(`"${path.basename(file)}" is no SQLite database. Choose another path.`, { field: 'path' });
};

export const driver = {
  dialect,
  openFile: (file: string): Database => ({
    dialect,
    placeholder(value) {
      if (!(bound(value) instanceof Uint8Array)) return '?';
      return typeof value === 'string' ? 'CAST(? AS TEXT)' : 'penstock_tiny(?)';
    },
    read: ({ query, values, limit, dir, onWait }, context) =>
      readSpooled(dialect, dir, context, (csvPath) =>
        withProcess(file, { signal: context.signal, onWait }, async (call) => {
          // Not opened read-only: such a connection cannot roll back what a killed load has left.
          await call('exec', 'PRAGMA query_only = ON');
          return call('spool', { query: onlySelect(query, values.length), values: values.map(bound), limit, csvPath });
        }).catch(namingFile(file)),
      ),
    async open(opening, work) {
      const writes = opening.owner !== undefined;
      if (writes) await mkdir(path.dirname(file), { recursive: true });
      return withProcess(writes || existsSync(file) ? file : ':memory:', opening, async (call) => {
        if (writes) await call('exec', 'BEGIN IMMEDIATE');
        return work(sessionOf(call, opening.signal));
      }).catch(namingFile(file));
    },
  }),
};
