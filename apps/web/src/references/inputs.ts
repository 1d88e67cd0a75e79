import { catalog } from '@penstock/connectors';
import { hasSetting, isJsonObject, type JsonObject, type ModelDocument } from '@penstock/model';
import { useQueries } from '@tanstack/react-query';
import { findNode } from '../document/nodes.ts';
import { enteringPipes } from '../document/pipes.ts';
import { useDocument } from '../document/store.ts';
import { toSheet } from '../form/sheet.ts';
import { listOf } from '../form/texts.ts';
import { preview, sampleRowsQuery, useResults } from '../runs/store.ts';
import type { Input } from './scope.ts';

export type { Input };

const COLUMN_SAMPLE = 200;

/** A table's rows are in the model, so they need no preview. */
function typedIn(document: ModelDocument, id: string): JsonObject[] | undefined {
  const node = findNode(document, id);
  return hasSetting(catalog.find(node), 'rows') ? listOf(node?.rows).filter(isJsonObject) : undefined;
}

/** The pipes that bring rows into a node, each with what is known of its table. */
export function useInputs(nodeId: string): Input[] {
  const document = useDocument((state) => state.document);
  const results = useResults(({ nodes }) => nodes);
  const pipes = enteringPipes(document, nodeId);
  const sources = [...new Set(pipes.map(({ from }) => from))];
  const samples = useQueries({
    queries: sources.map((from) => {
      const { runId, nodeId = from } = results.get(from)?.table ?? {};
      return { ...sampleRowsQuery(runId ?? '', nodeId), enabled: runId !== undefined && !typedIn(document, from) };
    }),
  });
  return pipes.map((pipe) => {
    const rows = typedIn(document, pipe.from);
    const result = results.get(pipe.from);
    if (rows) {
      const names = toSheet({ ...findNode(document, pipe.from), rows: rows.slice(0, COLUMN_SAMPLE) }).columns;
      return { pipe, rows, isWhole: true, columns: names.map((name) => ({ name })) };
    }
    const sample = samples[sources.indexOf(pipe.from)]?.data;
    const isWhole = sample !== undefined && sample.rows.length === sample.rowCount && !result?.report.cut;
    return { pipe, columns: result?.table?.columns, rows: sample?.rows, isWhole, load: () => preview(pipe.from) };
  });
}
