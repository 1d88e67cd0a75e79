import {
  defineNode,
  field,
  hasIncrementalInput,
  type Model,
  type NodeDocument,
  type NodeOf,
  nodesLike,
  type Report,
  readingFields,
  referencesIn,
  text,
} from '@penstock/model';
import * as z from 'zod';
import { checkMerge, partialField } from '../database/merging.ts';
import { carriedColumn, checkCarry } from '../reading/carry.ts';

const pathField = (description: string) =>
  field(text, 'Path', description, { widget: 'path', placeholder: 'orders.csv' });

const connection = field(text.optional(), 'Connection', 'An S3 bucket to use in place of the files folder.', {
  widget: 'connection',
  connectionType: 's3',
});

const collectorFields = {
  connection,
  path: pathField(
    "Relative to the files folder, or to the connection's prefix. A glob such as in/*.csv reads all that match.",
  ),
  ...readingFields,
};

const exporterFields = {
  connection,
  path: pathField("Relative to the files folder, or to the connection's prefix."),
  format: field(
    z.enum(['csv', 'json', 'jsonl', 'parquet', 'xlsx']).optional(),
    'Format',
    'By default from the extension.',
  ),
  mode: field(
    z.enum(['replace', 'append', 'merge']).optional(),
    'Mode',
    'Replaces the file, adds the rows, or updates by key. The default is replace; below an incremental source you must choose.',
  ),
  key: field(z.array(text).default([]), 'Key', 'The columns to merge by.'),
  partial: partialField,
  escapeFormulas: field(
    z.boolean().default(true),
    'Escape formulas',
    "CSV: puts ' before text that a spreadsheet would run.",
  ),
};

export type FileCollector = NodeOf<'file-collector', typeof collectorFields>;
export type FileExporter = NodeOf<'file-exporter', typeof exporterFields>;

const summary = ({ connection, path = '' }: NodeDocument): string =>
  connection ? `${connection}: ${path}` : String(path ?? '');

export const fileCollector = defineNode({
  type: 'file-collector',
  title: 'File Collector',
  description: 'Reads CSV, JSON, XML, Parquet, xlsx or HTML files.',
  role: 'source',
  icon: 'file-in',
  fields: collectorFields,
  starter: { id: 'file' },
  inputs: { push: 'optional', lookup: true },
  reads: 'files',
  summary,
  check(node, model, report) {
    checkPath(node, report);
    checkCarry(node, model, report);
  },
  inputColumn: carriedColumn,
});

export const fileExporter = defineNode({
  type: 'file-exporter',
  title: 'File Exporter',
  description: 'Writes a file, whole or not at all.',
  role: 'destination',
  icon: 'file-out',
  fields: exporterFields,
  starter: { id: 'output' },
  inputs: { push: 'required', lookup: true },
  summary,
  check: checkExporter,
  writes: ({ path, mode = 'replace', key }) =>
    mode === 'merge'
      ? { target: path, effect: 'upsert', key }
      : { target: path, effect: mode, takesNewRowsAlone: true },
});

function checkPath({ path }: { path: string }, report: Report): void {
  if (/^s3:\/\//i.test(path))
    report(['path'], 'A path cannot name a bucket. Put the s3:// URL in a connection, and keep here what follows it.');
}

function plainPath(path: string): string {
  const steps: string[] = [];
  for (const step of path.split('/')) {
    if (step === '..' && steps.length > 0) steps.pop();
    else if (step !== '' && step !== '.') steps.push(step);
  }
  return steps.join('/');
}

function checkExporter(node: FileExporter, model: Model, report: Report): void {
  checkPath(node, report);
  checkMerge(node, report);
  if (node.key.length > 0 && node.mode !== 'merge')
    report(['key'], 'Only a merge has a key. Set mode to merge, or remove key.');
  if (node.mode === undefined && hasIncrementalInput(node.id, model)) {
    report(
      ['mode'],
      'The input is incremental, so each run brings only new rows. Set mode to append or merge to keep the earlier ones, or to replace for a file of the new rows alone.',
    );
  }
  const rival = nodesLike(node, model).find(
    (other) => other.connection === node.connection && plainPath(other.path) === plainPath(node.path),
  );
  if (rival === node || referencesIn(node.path).some(({ source }) => source !== 'params')) return;
  report(['path'], `"${rival?.id}" writes this file too. Change a path, or join the rows in a SQL node.`);
}
