import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import {
  type PlacedOutcome,
  type Ranges,
  type RequestOutcome,
  type Sheet,
  sizeOf,
  writeSummary,
} from '@penstock/tables';
import {
  draftPathFor,
  Journal,
  listFolder,
  numbersIn,
  readStored,
  syncFolder,
  syncPath,
  UNSEALED,
  writeStored,
} from '@penstock/workspace';
import { stretchesOf } from './ranges.ts';

// deliveries/<model key>/<destination>/
//   seen-<attempt>-<n>.parquet     hashes of the incremental rows that it has had
//   <delivery>/
//     sheet-<n>/                   the latest attempt's entries and journal, which stand for all before
//     later-<delivery>.parquet     what a later delivery, since deleted, sent of this one's open rows

export interface SheetFacts {
  version: 1;
  key: string[];
  rowCount: number;
  /** Stands for its input. */
  token: string;
  /** The numbers of the runs that have worked on this delivery. */
  runs: number[];
  /** It was to bring every row, and not only new ones. */
  isWhole: boolean;
  /** Stands for the SQL that its first rows were made by. */
  shaping?: string | undefined;
  attempt: number;
}

export interface StoredSheet extends SheetFacts {
  dir: string;
  number: number;
}

/** A line of a sheet's journal. A later one for a row replaces an earlier one. */
export interface JournalEntry extends RequestOutcome {
  rows: Ranges;
  /** Where it is not that of the journal's file. */
  attempt?: number | undefined;
}

const FACTS = 'sheet.json';
const WRITE_CHARACTERS = 1 << 20;

export async function latestSheet(delivery: string): Promise<StoredSheet | undefined> {
  const number = (await numbersIn(delivery, 'sheet')).at(-1);
  const dir = path.join(delivery, `sheet-${number}`);
  const facts = number === undefined ? undefined : await readStored<SheetFacts>(path.join(dir, FACTS), 1);
  return facts && { ...facts, dir, number: number ?? 0 };
}

/** Puts a sheet that was built in `draft` in the place of those before it. */
export async function keepSheet(
  delivery: string,
  draft: string,
  number: number,
  facts: SheetFacts,
): Promise<StoredSheet> {
  const dir = path.join(delivery, `sheet-${number}`);
  await writeStored(path.join(draft, FACTS), facts);
  await syncFolder(draft);
  await rename(draft, dir);
  await Promise.all(['.', '..', '../..', '../../..'].map((up) => syncPath(path.join(delivery, up))));
  for (const name of await listFolder(delivery))
    if (name !== path.basename(dir) && !name.startsWith('later-')) await remove(path.join(delivery, name));
  return { ...facts, dir, number };
}

const remove = (target: string): Promise<void> => rm(target, { recursive: true, force: true });

/** The last outcome of each row in a sheet's journal. */
export async function* outcomesOf(sheet: StoredSheet): AsyncGenerator<PlacedOutcome> {
  const lines = new Int32Array(sheet.rowCount);
  let line = 0;
  for await (const { entry } of Journal.read<JournalEntry>(sheet.dir, UNSEALED)) {
    line++;
    for (const [from, count] of entry.rows) lines.fill(line, from, from + count);
  }
  line = 0;
  for await (const { attempt, entry } of Journal.read<JournalEntry>(sheet.dir, UNSEALED)) {
    const { rows, ...outcome } = entry;
    const request = sheet.number * 2 ** 32 + ++line;
    const shared = {
      ...outcome,
      request,
      size: sizeOf(rows),
      run: sheet.runs.at(-1) ?? 0,
      attempt: entry.attempt ?? attempt,
    };
    for (const [from, count] of rows) {
      for (const [offset, length, last] of stretchesOf(lines.subarray(from, from + count)))
        if (last === line) yield { ...shared, first: from + offset, count: length };
    }
  }
}

/** The sheet as DuckDB reads it, with its outcomes in a file in `scratchDir`. */
export async function readable(sheet: StoredSheet, scratchDir: string): Promise<Sheet> {
  const outcomes = { file: draftPathFor(path.join(scratchDir, 'outcomes')), longestLine: 0 };
  let lines = 0;
  async function* chunks(): AsyncGenerator<string> {
    let pending = '';
    for await (const { response, error, ...outcome } of outcomesOf(sheet)) {
      // DuckDB refuses half a surrogate pair.
      const texts = {
        response: response?.replace(HALF_A_PAIR, '\uFFFD'),
        error: error?.replace(HALF_A_PAIR, '\uFFFD'),
      };
      const line = `${JSON.stringify({ ...outcome, ...texts })}\n`;
      outcomes.longestLine = Math.max(outcomes.longestLine, line.length * 3);
      lines++;
      pending += line;
      if (pending.length < WRITE_CHARACTERS) continue;
      yield pending;
      pending = '';
    }
    yield pending;
  }
  await pipeline(chunks, createWriteStream(outcomes.file));
  return {
    dir: sheet.dir,
    key: sheet.key,
    outcomes: { ...outcomes, rowsALine: Math.ceil((sheet.rowCount + 1) / (lines + 1)) },
  };
}

const HALF_A_PAIR = /\p{Surrogate}/gu;

/** The latest sheet of each of a destination's deliveries, by its name. A sync has no deliveries that end. */
async function deliveriesIn(folder: string): Promise<Map<string, StoredSheet>> {
  const names = (await listFolder(folder)).filter((name) => /^(run|since)-/.test(name));
  const sheets = await Promise.all(names.map((name) => latestSheet(path.join(folder, name))));
  return new Map(names.flatMap((name, index) => (sheets[index] ? [[name, sheets[index]]] : [])));
}

export async function deliveryOfRun(folder: string, run: number): Promise<string | undefined> {
  const own = [...(await deliveriesIn(folder))].filter(([, { runs }]) => runs.includes(run));
  return own.sort(([, a], [, b]) => b.attempt - a.attempt)[0]?.[0];
}

/** Files of what the destination's other deliveries have sent since `attempt`. */
export async function sentElsewhere(
  folder: string,
  own: string,
  attempt: number,
  scratchDir: string,
): Promise<string[]> {
  const kept = (await listFolder(path.join(folder, own))).filter((name) => name.startsWith('later-'));
  const files = kept.map((name) => path.join(folder, own, name));
  for (const [name, sheet] of await deliveriesIn(folder)) {
    if (name === own || sheet.attempt <= attempt) continue;
    files.push(path.join(scratchDir, `${name}.parquet`));
    await writeSummary(files.at(-1) ?? '', await readable(sheet, scratchDir), sheet.isWhole);
  }
  return files;
}

/** Deletes the deliveries of runs that are gone, but for the open one. Older ones that remain keep what bears on them. */
export async function pruneDeliveries(
  folder: string,
  open: string,
  runs: Set<number>,
  scratchDir: string,
): Promise<number> {
  const deliveries = [...(await deliveriesIn(folder))];
  const remaining = deliveries.filter(([name, sheet]) => name === open || sheet.runs.some((run) => runs.has(run)));
  for (const [name, sheet] of deliveries.filter((delivery) => !remaining.includes(delivery))) {
    for (const [older, its] of remaining.filter(([, { runs }]) => Math.min(...runs) < Math.max(...sheet.runs))) {
      const [later, only] = [await readable(sheet, scratchDir), await readable(its, scratchDir)];
      const draft = draftPathFor(path.join(folder, older, 'later'));
      const found = await writeSummary(draft, later, sheet.isWhole, only);
      await (found > 0 ? rename(draft, path.join(folder, older, `later-${name}.parquet`)) : remove(draft));
    }
    await remove(path.join(folder, name));
  }
  return remaining.length;
}
