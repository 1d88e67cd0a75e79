import type { NodeContext, NodeRunner } from '@penstock/engine/runtime';
import { drivingRows, hashParts, References } from '@penstock/engine/runtime';
import type { JsonObject } from '@penstock/model';
import { FORMAT_SUFFIX, openPage, within } from '@penstock/tables';
import { inOrder } from '../http/concurrency/in-order.ts';
import { RowSink } from '../reading/row-sink.ts';
import type { FileCollector } from './definition.ts';
import { globIn } from './globs.ts';
import { fillPath } from './paths.ts';
import type { FileStore } from './stores/store.ts';
import { openStore } from './stores/stores.ts';
import { noteFile, noteMatches } from './versions.ts';

const FILES_AT_ONCE = 4;

interface Wanted {
  name: string;
  suffix: string | undefined;
  hasSiblings: boolean;
  row: JsonObject | undefined;
}

async function* wantedFiles(
  context: NodeContext<FileCollector>,
  references: References,
  store: FileStore,
): AsyncGenerator<Wanted> {
  const { node } = context;
  for await (const row of drivingRows(context)) {
    const filled = fillPath(node.path, references.for(row));
    const [path, suffix] = [filled.replace(FORMAT_SUFFIX, ''), FORMAT_SUFFIX.exec(filled)?.[1]];
    const glob = globIn(node.path.replace(FORMAT_SUFFIX, ''), references.for(row));
    const names = glob ? await store.find(path, glob) : [path];
    if (names.length === 0) throw store.missing(`that matches "${path}"`);
    if (glob && names[0] !== path) noteMatches(context, glob, names);
    for (const name of names) yield { name, suffix, hasSiblings: name !== path || row !== undefined, row };
  }
}

export const runFileCollector: NodeRunner<FileCollector> = async (context) => {
  const { node, run, io, report } = context;
  const store = await openStore(node.connection, run, run.model.catalog);
  const references = await References.load(context);
  const sink = new RowSink(context, references);
  const versions: unknown[] = [];

  const files = inOrder(wantedFiles(context, references, store), {
    // A preview often needs only the first.
    concurrency: Number.isFinite(sink.wanted) ? 1 : FILES_AT_ONCE,
    signal: run.stop,
    async *produce(wanted, signal) {
      const file = await store.read(wanted.name, { scratchDir: io.scratchDir, signal });
      if (!file) throw store.missing(`"${wanted.name}"`);
      yield { ...wanted, ...file };
    },
    bytesOf: ({ bytes }) => bytes.size,
  });
  for await (const { name, suffix, hasSiblings, row, bytes, version, contentType } of files) {
    noteFile(context, name, version);
    const add = async (): Promise<void> => {
      const page = await openPage({ bytes, contentType, name, suffix, hasSiblings }, node, io);
      await sink.add(await sink.prepare({ status: 200, headers: {}, page }, bytes.size, sink.carried(row)));
    };
    await (hasSiblings ? within(name, io, add) : add());
    versions.push([store.describe(name), version]);
    report.bytes += bytes.size;
    if (sink.isFull) break;
  }
  return { table: (await sink.finish()).table, source: hashParts(versions) };
};
