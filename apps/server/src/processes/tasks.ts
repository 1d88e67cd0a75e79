import path from 'node:path';
import { connectors, detect, proposeSync } from '@penstock/connectors/node';
import { executeRun, type RecordOptions, recordModel, type TestOptions, testModel } from '@penstock/engine';
import { formatBytes, type JsonObject, type ModelDocument, PenstockError, parseJson } from '@penstock/model';
import type { RowWindow, View } from '@penstock/model/api';
import { openTable, queryRows, type Table, writeTableFile } from '@penstock/tables';
import { Refusal } from '../failure.ts';

const LARGEST_WINDOW = 32 * 1024 * 1024;

interface Download {
  tableDir: string;
  file: string;
  format: Parameters<typeof writeTableFile>[2]['format'];
  view: View;
  escapeFormulas: boolean;
}

async function tableAt(dir: string): Promise<Table> {
  const table = await openTable(dir);
  if (!table) throw new PenstockError('These rows are gone. Run the model again.');
  return table;
}

/** What a child process does for the server: all the work whose time and memory depend on a user's data. */
export const TASKS = {
  async run(order: { workspace: string; runId: string; leaseSeconds?: number }, signal: AbortSignal) {
    await executeRun(connectors, order.workspace, order.runId, { signal, leaseSeconds: order.leaseSeconds });
  },

  record: (order: RecordOptions, signal: AbortSignal) => recordModel(connectors, { ...order, signal }),

  test: (order: TestOptions, signal: AbortSignal) => testModel(connectors, { ...order, signal }),

  detect(order: { workspace: string; input: string; connection?: string }, signal: AbortSignal) {
    return detect({ ...order, signal });
  },

  proposeSync(order: { workspace: string; document: ModelDocument }, signal: AbortSignal) {
    return proposeSync({ ...order, signal });
  },

  async rows(order: { tableDir: string; window: View & { offset: number; limit: number } }): Promise<RowWindow> {
    const table = await tableAt(order.tableDir);
    const { rows, ...found } = await queryRows(table, order.window);
    if (rows.reduce((length, row) => length + row.length, 0) > LARGEST_WINDOW) {
      const limit = formatBytes(LARGEST_WINDOW);
      throw new Refusal(
        'too-large',
        `These rows hold over ${limit}, too much to show. Download them, or ask for fewer.`,
      );
    }
    const { columns, rowCount } = table;
    return { columns, rowCount, ...found, rows: rows.map((row) => parseJson(row) as JsonObject) };
  },

  async download({ tableDir, file, ...options }: Download, signal: AbortSignal) {
    const table = await tableAt(tableDir);
    const notes = { escaped: 0, warnings: [] as string[] };
    const context = { scratchDir: path.dirname(file), signal, warn: (warning: string) => notes.warnings.push(warning) };
    await writeTableFile(
      table,
      file,
      { ...options, onEscaped: (escaped) => Object.assign(notes, { escaped }) },
      context,
    );
    return notes;
  },
};

export type TaskName = keyof typeof TASKS;
export type Order<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[0];
export type Result<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;
