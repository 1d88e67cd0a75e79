import path from 'node:path';
import { type NodeContext, parseRow, type References } from '@penstock/engine/runtime';
import { PenstockError } from '@penstock/model';
import { rowTexts, type Table, WRITTEN_EXTENSIONS, type WritableFormat } from '@penstock/tables';
import type { FileExporter } from './definition.ts';
import { GZIP_ENDING } from './gzip.ts';
import { fillPath } from './paths.ts';
import type { FileStore } from './stores/store.ts';

export interface Target {
  name: string;
  format: WritableFormat;
}

const REMEMBERED_VALUES = 100_000;

/** The files that the rows go to, and for each row the number of its file. */
export async function targetsOf(
  { node, run }: NodeContext<FileExporter>,
  references: References,
  store: FileStore,
  table: Table,
): Promise<{ targets: Target[]; partOf: Int32Array }> {
  const targets: Target[] = [];
  const partOf = new Int32Array(table.rowCount);
  const add = (name: string): number => {
    // A path that leaves the store is the fault to name first.
    store.locate(name);
    return targets.push({ name, format: formatOf(node, name) }) - 1;
  };
  if (!references.readsRow) {
    add(fillPath(node.path, references.for(undefined)));
    return { targets, partOf };
  }
  const byName = new Map<string, number>();
  const partOfRow = (text: string): number => {
    const name = store.normalize(fillPath(node.path, references.for(parseRow(text))));
    const part = byName.get(name) ?? add(name);
    byName.set(name, part);
    return part;
  };
  // Many rows share the few values that make a path.
  const byValues = new Map<string, number>();
  let place = 0;
  for await (const texts of rowTexts(table, { columns: references.columnsRead(table), signal: run.stop })) {
    for (const text of texts) {
      const part = byValues.get(text) ?? partOfRow(text);
      if (byValues.size < REMEMBERED_VALUES) byValues.set(text, part);
      partOf[place++] = part;
    }
  }
  return { targets, partOf };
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
