import {
  defineNode,
  field,
  formatReference,
  incrementalField,
  type Model,
  type NodeDefinition,
  type NodeOf,
  nodesLike,
  type Report,
  text,
} from '@penstock/model';
import * as z from 'zod';
import { checkMerge, partialField } from './merging.ts';

/** What tells one database's nodes from another's. */
export interface DatabaseKind {
  /** Its nodes are `<name>-collector` and `<name>-exporter`. A server's type of connection has this name too. */
  name: string;
  title: string;
  /** Of a database that is a file, in place of a connection. */
  exampleFile?: string;
  exampleTable: string;
  /** It cannot store NUL characters. */
  lacksNul?: boolean;
}

const collectorFields = {
  query: field(text, 'Query', 'One SELECT. References are bound, not pasted.', { widget: 'sql' }),
  incremental: incrementalField,
};

const exporterFields = ({ title, exampleTable, lacksNul }: DatabaseKind) => ({
  table: field(
    text,
    'Table',
    `A table${exampleTable.includes('.') ? ' or schema.table' : ''}, made if it is missing.`,
    {
      widget: 'table',
      placeholder: exampleTable,
    },
  ),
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
    `${title} ${lacksNul ? 'cannot store' : 'stores'} NUL characters. True writes U+FFFD in their place, and a text writes that text.`,
    { advanced: true },
  ),
});

function placeField({ name, exampleFile }: DatabaseKind): Record<never, never> {
  if (exampleFile) {
    const hints = { widget: 'template', placeholder: exampleFile } as const;
    return { path: field(text, 'File', 'The database, in the files folder.', hints) };
  }
  const hints = { widget: 'connection', connectionType: name } as const;
  return { connection: field(text, 'Connection', `A connection whose URL starts with ${name}://.`, hints) };
}

/** Each node has one of the two. */
export interface Whereabouts {
  connection?: string | undefined;
  path?: string | undefined;
}

export type DatabaseCollector = NodeOf<string, typeof collectorFields> & Whereabouts;
export type DatabaseExporter = NodeOf<string, ReturnType<typeof exporterFields>> & Whereabouts;

export function defineDatabase(kind: DatabaseKind): { collector: NodeDefinition; exporter: NodeDefinition } {
  const { name, title, exampleFile } = kind;
  const where = exampleFile ? ' The database is a file, and needs no server.' : '';
  const collector = defineNode({
    type: `${name}-collector`,
    title: `${title} Collector`,
    description: `Reads the rows of a query, in a read-only transaction.${where}`,
    role: 'source',
    icon: 'database-in',
    fields: { ...placeField(kind), ...collectorFields },
    starter: { id: 'database' },
    inputs: { push: 'none', lookup: true },
    reads: exampleFile ? 'files' : 'server',
    summary: ({ query }) => String(query ?? '').replace(/\s+/g, ' '),
    check(node, _model, report) {
      if (node.incremental?.param === undefined) return;
      report(
        ['incremental', 'param'],
        `A query has no URL to send the mark in. Use ${formatReference({ source: 'marks', attribute: node.id })} in it.`,
      );
    },
  });
  const exporter = defineNode({
    type: `${name}-exporter`,
    title: `${title} Exporter`,
    description: `Loads a table, in one transaction.${where}`,
    role: 'destination',
    icon: 'database-out',
    fields: { ...placeField(kind), ...exporterFields(kind) },
    starter: { id: 'load', ...(exampleFile && { path: exampleFile }) },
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
  return { collector, exporter };
}

/** A run asks the database, and finds the spellings that only it can tell. */
function checkTable(node: DatabaseExporter, model: Model, report: Report): void {
  const plain = (table: string): string =>
    table.trim().replace(/"((?:[^"]|"")+)"|[^."]+/g, (bare, quoted?: string) => quoted ?? bare.toLowerCase());
  const exporters = nodesLike(node, model);
  const before = exporters.slice(0, exporters.indexOf(node));
  const rival = before.find(
    (other) =>
      other.connection === node.connection &&
      other.path === node.path &&
      plain(other.table) === plain(node.table) &&
      (other.mode === 'replace' || node.mode === 'replace'),
  );
  if (rival) report(['table'], sharedTableProblem(rival.id));
}

export const sharedTableProblem = (rival: string): string =>
  `"${rival}" writes this table too, and a replace would delete the other's rows. Change a table, or join the rows in a SQL node.`;
