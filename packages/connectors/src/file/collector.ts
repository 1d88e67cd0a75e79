import type { NodeContext, NodeRunner, Resolve } from '@penstock/engine/runtime';
import { digest, drivingRows, References } from '@penstock/engine/runtime';
import { type JsonObject, PenstockError } from '@penstock/model';
import { openPage, within } from '@penstock/tables';
import { RowSink } from '../reading/row-sink.ts';
import type { FileCollector } from './definition.ts';
import { findFiles, globIn, statusOf } from './globs.ts';
import { fillPath, resolveInside } from './paths.ts';
import { noteFileRead, noteMatches } from './versions.ts';

const FORMAT_SUFFIX = /#(jsonl?|ndjson|csv(?:_headless)?|tsv|xml|parquet|xlsx|html|text)$/i;

/** The file of exactly that name, or else those that match it as a glob. */
async function filesFor(
  { node, run, report }: NodeContext<FileCollector>,
  name: string,
  resolve: Resolve,
): Promise<string[]> {
  if ((await statusOf(resolveInside(run.filesDir, name)))?.isFile()) return [name];
  const glob = globIn(node.path.replace(FORMAT_SUFFIX, ''), resolve);
  if (!glob) throw noFile(`"${name}"`, run.filesDir);
  const files = await findFiles(run.filesDir, glob);
  if (files.length === 0) throw noFile(`that matches "${name}"`, run.filesDir);
  noteMatches(report, glob, files);
  return files;
}

const noFile = (what: string, filesDir: string): PenstockError =>
  new PenstockError(
    `There is no file ${what} in the files folder, ${filesDir}. Check path, or choose the folder with --files.`,
    { field: 'path' },
  );

export const runFileCollector: NodeRunner<FileCollector> = async (context) => {
  const { node, run, io, report } = context;
  const references = await References.load(context);
  const sink = new RowSink(context, references);
  const versions: unknown[] = [];

  async function read(name: string, suffix: string | undefined, hasSiblings: boolean, row: JsonObject | undefined) {
    const file = resolveInside(run.filesDir, name);
    const status = await statusOf(file);
    if (!status) throw noFile(`"${name}"`, run.filesDir);
    noteFileRead(report, name, status);
    const page = await openPage({ bytes: { size: status.size, path: file }, name, suffix, hasSiblings }, node, io);
    await sink.add(await sink.prepare({ status: 200, headers: {}, page }, status.size, sink.carried(row)));
    versions.push([name, status.size, status.mtimeMs]);
    report.bytes += status.size;
  }

  for await (const row of drivingRows(context)) {
    const filled = fillPath(node.path, references.for(row));
    const [name, suffix] = [filled.replace(FORMAT_SUFFIX, ''), FORMAT_SUFFIX.exec(filled)?.[1]];
    for (const file of await filesFor(context, name, references.for(row))) {
      const hasSiblings = file !== name || row !== undefined;
      await (hasSiblings ? within(file, io, () => read(file, suffix, true, row)) : read(file, suffix, false, row));
      if (sink.isFull) break;
    }
    if (sink.isFull) break;
  }
  return { table: (await sink.finish()).table, source: digest(versions) };
};
