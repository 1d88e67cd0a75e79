import type { NodeRunner } from '@penstock/engine/runtime';
import { appendOnce, drivingInput, hashParts, mergeRules, References } from '@penstock/engine/runtime';
import { PenstockError, plural } from '@penstock/model';
import {
  addPlace,
  type CombineOptions,
  copyTable,
  mediaTypeOf,
  partWriters,
  placesIn,
  type Ranges,
  splitRows,
  type Table,
  writeCombinedFile,
} from '@penstock/tables';
import { MarkStore } from '@penstock/workspace';
import type { FileExporter } from './definition.ts';
import { GZIP_ENDING, gzipped } from './gzip.ts';
import type { FileWrite, Once } from './stores/store.ts';
import { openStore } from './stores/stores.ts';
import { type Target, targetsOf } from './targets.ts';

export const runFileExporter: NodeRunner<FileExporter> = async (context) => {
  const { node, run, io, report, tableDir } = context;
  const input = drivingInput(context);
  const { table } = input;
  const { mode = 'replace' } = node;
  const store = await openStore(node.connection, run, run.model.catalog);
  const references = await References.load(context);
  const { targets, partOf } = await targetsOf(context, references, store, table);
  for (const { name } of targets) run.destinations.claimFile(node.id, store.locate(name), name);
  if (targets.length > 1) io.warn(`The path depends on the row, so the rows go to ${plural(targets.length, 'file')}.`);
  const destination = mode === 'replace' ? undefined : run.destinations.of(node.id);
  const files = new Set(destination?.state.files);
  for (const { name } of targets) if (files.has(name) && !(await store.status(name))) throw lostFile(name);
  if (run.mode !== 'run') {
    report.held = true;
    return { table: await copyTable(table, tableDir) };
  }

  const rules = await mergeRules(context, table);
  const replace = await store.writer(
    targets.map(({ name }) => name),
    {
      id: hashParts(run.identity, node.path).replace(/\W/g, ''),
      attempt: run.lease.number,
      stateDir: new MarkStore(run.workspace).deliveriesFolder(run.identity),
      scratchDir: io.scratchDir,
      abort: run.abort,
      checkLease: () => run.lease.check(),
      warn: io.warn,
    },
  );
  let written = 0;
  const write = async ({ name, format }: Target, fill: FileWrite['fill'], once?: Once): Promise<void> => {
    const plain = { name, mediaType: mediaTypeOf(format), keepsRows: mode !== 'replace', fill, once };
    await replace(GZIP_ENDING.test(name) ? gzipped(plain, io) : plain);
    report.file = store.describe(name);
    if (++written > 1) report.fileCount = written;
    files.add(name);
  };

  const { escapeFormulas, key, partial } = node;
  const combine = (target: Target, mode: CombineOptions['mode'], rows: Table, once?: Once): Promise<void> => {
    const options = { format: target.format, escapeFormulas, ...rules, mode, key, partial };
    return write(target, (paths) => writeCombinedFile(rows, paths, options, io), once);
  };

  if (mode === 'append') {
    const byFile = (due: Ranges): Ranges[] => {
      if (targets.length <= 1) return targets.map(() => due);
      const parts = targets.map((): Ranges => []);
      for (const place of placesIn(due)) addPlace(parts[partOf[place] ?? -1] ?? [], place);
      return parts.filter((own) => own.length > 0);
    };
    await appendOnce(
      context,
      input,
      async ({ table: rows, rows: [[first = 0] = []], ...once }) => {
        const target = targets[partOf[first] ?? 0];
        if (target) await combine(target, mode, rows, once);
      },
      byFile,
    );
  } else if (mode === 'replace') {
    for (const format of new Set(targets.map((target) => target.format))) {
      const alike = targets.filter((target) => target.format === format);
      const numbers = new Map(alike.map((target, part) => [target, part]));
      const split = { count: alike.length, partOf: partOf.map((part) => numbers.get(targets[part] as Target) ?? -1) };
      for await (const [part, writeTo] of partWriters(table, split, { format, escapeFormulas }, io))
        await write(alike[part] as Target, ({ draft }) => writeTo(draft));
    }
  } else {
    for await (const [part, rows] of splitRows(table, { count: targets.length, partOf }, io))
      await combine(targets[part] as Target, mode, rows);
  }
  if (destination?.isIncremental && targets.length > 0 && references.readsRow)
    await run.destinations.save(destination, { files: [...files] });
  return { table: await copyTable(table, tableDir) };
};

const lostFile = (name: string): PenstockError =>
  new PenstockError(
    `"${name}" is gone, and would be made again without the rows of earlier runs. Put it back, or put an empty file in its place to do without them. To have all rows again, delete this node's other files too.`,
    { field: 'path' },
  );
