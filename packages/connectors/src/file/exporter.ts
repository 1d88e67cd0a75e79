import path from 'node:path';
import type { NodeContext, NodeRunner } from '@penstock/engine/runtime';
import {
  appendOnce,
  drivingInput,
  hashParts,
  mergeRules,
  placesIn,
  References,
  rangesOf,
  rowsOf,
} from '@penstock/engine/runtime';
import { PenstockError, plural } from '@penstock/model';
import {
  copyTable,
  keepRows,
  mediaTypeOf,
  type Ranges,
  type Table,
  WRITTEN_EXTENSIONS,
  type WritableFormat,
  writeCombinedFile,
  writeTableFile,
} from '@penstock/tables';
import { MarkStore } from '@penstock/workspace';
import type { FileExporter } from './definition.ts';
import { GZIP_ENDING, gzipped } from './gzip.ts';
import { fillPath } from './paths.ts';
import type { FileStore, FileWrite, Once } from './stores/store.ts';
import { openStore } from './stores/stores.ts';

interface Target {
  name: string;
  format: WritableFormat;
  /** Its rows, where the path depends on them. */
  places: number[] | undefined;
}

export const runFileExporter: NodeRunner<FileExporter> = async (context) => {
  const { node, run, io, report, tableDir } = context;
  const input = drivingInput(context);
  const { table } = input;
  const { mode = 'replace' } = node;
  const store = await openStore(node.connection, run, run.model.catalog);
  const targets = await targetsOf(context, store, table);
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
  const write = async ({ name, format }: Target, rows: Table, once?: Once): Promise<void> => {
    const options = { format, escapeFormulas: node.escapeFormulas };
    const fill: FileWrite['fill'] = (paths) =>
      mode === 'replace'
        ? writeTableFile(rows, paths.draft, options, io)
        : writeCombinedFile(rows, paths, { ...options, ...rules, mode, key: node.key, partial: node.partial }, io);
    const plain = { name, mediaType: mediaTypeOf(format), keepsRows: mode !== 'replace', fill, once };
    await replace(GZIP_ENDING.test(name) ? gzipped(plain, io) : plain);
    report.file = store.describe(name);
    if (++written > 1) report.fileCount = written;
    files.add(name);
  };

  if (mode === 'append') {
    const targetAt: Target[] = [];
    for (const target of targets) for (const place of target.places ?? []) targetAt[place] = target;
    const byFile = (rows: Ranges): Ranges[] => {
      if (targetAt.length === 0) return targets.map(() => rows);
      const due = new Set(placesIn(rows));
      return targets
        .map(({ places = [] }) => rangesOf(places.filter((place) => due.has(place))))
        .filter((own) => own.length > 0);
    };
    await appendOnce(
      context,
      input,
      async ({ table: rows, rows: [[first = 0] = []], ...once }) => {
        const target = targetAt[first] ?? targets[0];
        if (target) await write(target, rows, once);
      },
      byFile,
    );
  } else {
    for (const target of targets) {
      const isPart = target.places && targets.length > 1;
      await write(
        target,
        isPart ? await keepRows(table, path.join(io.scratchDir, 'file'), target.places ?? []) : table,
      );
    }
  }
  if (destination?.isIncremental && targets.some(({ places }) => places))
    await run.destinations.save(destination, { files: [...files] });
  return { table: await copyTable(table, tableDir) };
};

const lostFile = (name: string): PenstockError =>
  new PenstockError(
    `"${name}" is gone, and would be made again without the rows of earlier runs. Put it back, or put an empty file in its place to do without them. To have all rows again, delete this node's other files too.`,
    { field: 'path' },
  );

async function targetsOf(context: NodeContext<FileExporter>, store: FileStore, table: Table): Promise<Target[]> {
  const { node, run } = context;
  const references = await References.load(context);
  const targetOf = (name: string, places?: number[]): Target => {
    // A path that leaves the store is the fault to name first.
    store.locate(name);
    return { name, places, format: formatOf(node, name) };
  };
  if (!references.readsRow) return [targetOf(fillPath(node.path, references.for(undefined)))];
  const targets = new Map<string, Target>();
  let place = 0;
  for await (const row of rowsOf(table, { signal: run.stop })) {
    const name = store.normalize(fillPath(node.path, references.for(row)));
    const target = targets.get(name) ?? targetOf(name, []);
    target.places?.push(place++);
    targets.set(name, target);
  }
  return [...targets.values()];
}

function formatOf(node: FileExporter, name: string): WritableFormat {
  const extension = path.extname(name.replace(GZIP_ENDING, ''));
  const format = node.format ?? WRITTEN_EXTENSIONS.get(extension.slice(1).toLowerCase());
  if (format) return format;
  const endings = [...new Set(WRITTEN_EXTENSIONS.values())].map((known) => `.${known}`);
  throw new PenstockError(
    `The name "${name}" tells no format. End it in ${endings.slice(0, -1).join(', ')} or ${endings.at(-1)}, or set format.`,
    { field: 'format' },
  );
}
