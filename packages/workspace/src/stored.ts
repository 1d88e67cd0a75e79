import { isJsonObject, messageOf, PenstockError, parseJson, stringifyJson } from '@penstock/model';
import { readIfPresent, writeAtomic } from './atomic.ts';
import { type MigratedFormat, migrate } from './migrations.ts';

/** Parses what this program stored, refusing what a later release did. `what` names it in messages. */
export function parseStored<T extends { version: number }>(
  text: string,
  version: T['version'],
  what: string,
  format?: MigratedFormat,
): T {
  let value: unknown;
  try {
    value = parseJson(text);
  } catch (cause) {
    throw new PenstockError(`${what} is damaged (${messageOf(cause)}) Restore it from a backup, or delete it.`, {
      cause,
    });
  }
  if (format && isJsonObject(value)) value = migrate(format, value);
  if (isJsonObject(value) && value.version === version) return value as unknown as T;
  throw new PenstockError(`${what} was written by a newer Penstock. Upgrade Penstock to open it.`);
}

export async function readStored<T extends { version: number }>(
  file: string,
  version: T['version'],
  format?: MigratedFormat,
): Promise<T | undefined> {
  const text = await readIfPresent(file);
  return text === undefined ? undefined : parseStored<T>(text, version, file, format);
}

export const writeStored = <T extends { version: number }>(file: string, value: T): Promise<void> =>
  writeAtomic(file, `${stringifyJson(value)}\n`);
