import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { NodeContext, NodeRunner } from '@penstock/engine/runtime';
import {
  appendOnce,
  digest,
  drivingInput,
  mergeRules,
  placesIn,
  References,
  rangesOf,
  rowsOf,
} from '@penstock/engine/runtime';
import { PenstockError, plural } from '@penstock/model';
import { copyTable, keepRows, type Ranges, type Table, writeCombinedFile, writeTableFile } from '@penstock/tables';
import { listFolder, replaceFile, unlessMissing } from '@penstock/workspace';
import type { FileExporter } from './definition.ts';
import { fillPath, resolveInside } from './paths.ts';

type Exporter = FileExporter;
type FileFormat = NonNullable<Exporter['format']>;

interface Target {
  name: string;
  file: string;
  format: FileFormat;
  /** Its rows, where the path depends on them. */
  places: number[] | undefined;
}

const FORMATS: Record<string, FileFormat> = {
  csv: 'csv',
  json: 'json',
  jsonl: 'jsonl',
  ndjson: 'jsonl',
  parquet: 'parquet',
  xlsx: 'xlsx',
};

export const runFileExporter: NodeRunner<FileExporter> = async (context) => {
  const { node, run, io, report, tableDir } = context;
  const input = drivingInput(context);
  const { table } = input;
  const { mode = 'replace' } = node;
  const targets = await targetsOf(context, table);
  for (const { file, name } of targets) run.destinations.claimFile(node.id, file, name);
  if (targets.length > 1) io.warn(`The path depends on the row, so the rows go to ${plural(targets.length, 'file')}.`);
  const destination = mode === 'replace' ? undefined : run.destinations.of(node.id);
  const files = new Set(destination?.state.files);
  const lost = targets.find(({ name, file }) => files.has(name) && !existsSync(file));
  if (lost) throw lostFile(lost.name);
  if (run.mode !== 'run') {
    report.held = true;
    return { table: await copyTable(table, tableDir) };
  }

  const rules = await mergeRules(context, table);
  // The name tells this node's drafts from any other's, so that it can clear those of an attempt that was killed.
  const prefix = `.${digest(run.identity, node.path).replace(/\W/g, '')}-`;
  for (const folder of new Set(targets.map(({ file }) => path.dirname(file))))
    for (const name of await listFolder(folder))
      if (name.startsWith(prefix)) await rm(path.join(folder, name), { force: true });
  const write = async (
    { name, file, format }: Target,
    rows: Table,
    beforeRename?: (draft: string) => Promise<void>,
  ): Promise<void> => {
    const options = { format, escapeFormulas: node.escapeFormulas };
    const fill = async (draft: string): Promise<void> => {
      if (mode === 'replace') await writeTableFile(rows, draft, options, io);
      else
        await writeCombinedFile(
          rows,
          { existing: file, draft },
          { ...options, ...rules, mode, key: node.key, partial: node.partial },
          io,
        );
      await beforeRename?.(draft);
      run.lease.check();
    };
    await replaceFile(file, fill, path.join(path.dirname(file), `${prefix}${run.lease.number}.draft`));
    report.file = name;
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
      async ({ table: rows, rows: [[first = 0] = []], receipt, beforeCommit }) => {
        const target = targetAt[first] ?? targets[0];
        if (!target || (receipt !== undefined && receipt === (await unlessMissing(hashOf(target.file))))) return;
        await write(target, rows, async (draft) => beforeCommit(await hashOf(draft)));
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

async function hashOf(file: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(file), hash);
  return hash.digest('base64url');
}

async function targetsOf(context: NodeContext<Exporter>, table: Table): Promise<Target[]> {
  const { node, run } = context;
  const references = await References.load(context);
  const targetOf = (name: string, places?: number[]): Target => ({
    ...{ name, places },
    ...{ file: resolveInside(run.filesDir, name), format: formatOf(node, name) },
  });
  if (!references.readsRow) return [targetOf(fillPath(node.path, references.for(undefined)))];
  const targets = new Map<string, Target>();
  let place = 0;
  for await (const row of rowsOf(table, { signal: run.stop })) {
    const name = path.normalize(fillPath(node.path, references.for(row)));
    const target = targets.get(name) ?? targetOf(name, []);
    target.places?.push(place++);
    targets.set(name, target);
  }
  return [...targets.values()];
}

function formatOf(node: Exporter, name: string): FileFormat {
  const extension = path.extname(name).slice(1).toLowerCase();
  const format = node.format ?? (Object.hasOwn(FORMATS, extension) ? FORMATS[extension] : undefined);
  if (format) return format;
  throw new PenstockError(
    `The name "${name}" tells no format. End it in .csv, .json, .jsonl, .parquet or .xlsx, or set format.`,
    { field: 'format' },
  );
}
