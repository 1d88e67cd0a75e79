import {
  defineNode,
  field,
  formatReference,
  incrementalField,
  type Model,
  type NodeOf,
  nodesLike,
  type Report,
  text,
} from '@penstock/model';
import * as z from 'zod';
import { checkMerge, partialField } from '../database/merging.ts';

const database = field(text, 'Connection', 'A connection whose URL starts with postgres://.', {
  widget: 'connection',
  connectionType: 'postgres',
});

const collectorFields = {
  connection: database,
  query: field(text, 'Query', 'One SELECT. References are bound, not pasted.', { widget: 'sql' }),
  incremental: incrementalField,
};

const exporterFields = {
  connection: database,
  table: field(text, 'Table', 'A table or schema.table, made if it is missing.', { placeholder: 'raw.orders' }),
  mode: field(
    z.enum(['append', 'replace', 'merge']),
    'Mode',
    'Adds the rows, replaces the old ones, or updates by key.',
  ),
  key: field(z.array(text).default([]), 'Key', 'The columns to merge by. With replace, only these keys are replaced.'),
  partial: partialField,
  allowEmpty: field(z.boolean().default(false), 'Allow empty', 'Lets replace empty the table when no rows come.'),
  replaceNul: field(
    z.union([z.boolean(), z.string()]).default(false),
    'Replace NUL',
    'PostgreSQL cannot store NUL characters. True writes U+FFFD in their place, and a text writes that text.',
    { advanced: true },
  ),
};

export type PostgresCollector = NodeOf<'postgres-collector', typeof collectorFields>;
export type PostgresExporter = NodeOf<'postgres-exporter', typeof exporterFields>;

export const postgresCollector = defineNode({
  type: 'postgres-collector',
  title: 'PostgreSQL Collector',
  description: 'Reads the rows of a query, in a read-only transaction.',
  role: 'source',
  icon: 'database-in',
  fields: collectorFields,
  starter: { id: 'database' },
  inputs: { push: 'none', lookup: true },
  reads: 'server',
  summary: ({ query }) => String(query ?? '').replace(/\s+/g, ' '),
  check(node, _model, report) {
    if (node.incremental?.param === undefined) return;
    report(
      ['incremental', 'param'],
      `A query has no URL to send the mark in. Use ${formatReference({ source: 'marks', attribute: node.id })} in it.`,
    );
  },
});

export const postgresExporter = defineNode({
  type: 'postgres-exporter',
  title: 'PostgreSQL Exporter',
  description: 'Loads a table by COPY, in one transaction.',
  role: 'destination',
  icon: 'database-out',
  fields: exporterFields,
  starter: { id: 'load' },
  inputs: { push: 'required', lookup: true },
  summary: ({ table, mode = 'load' }) => (table ? `${mode} ${table}` : undefined),
  check(node, model, report) {
    checkMerge(node, report);
    checkTable(node, model, report);
  },
  writes({ table: target, mode, key }) {
    if (mode === 'merge') return { target, effect: 'upsert', key };
    return mode === 'replace' && key.length > 0 ? { target, effect: 'replace-keys', key } : { target, effect: mode };
  },
});

/** A run asks the database, and finds the spellings that only it can tell. */
function checkTable(node: PostgresExporter, model: Model, report: Report): void {
  const plain = (table: string): string =>
    table.trim().replace(/"((?:[^"]|"")+)"|[^."]+/g, (bare, quoted?: string) => quoted ?? bare.toLowerCase());
  const exporters = nodesLike(node, model);
  const before = exporters.slice(0, exporters.indexOf(node));
  const rival = before.find(
    (other) =>
      other.connection === node.connection &&
      plain(other.table) === plain(node.table) &&
      (other.mode === 'replace' || node.mode === 'replace'),
  );
  if (rival) report(['table'], sharedTableProblem(rival.id));
}

export const sharedTableProblem = (rival: string): string =>
  `"${rival}" writes this table too, and a replace would delete the other's rows. Change a table, or join the rows in a SQL node.`;
