import {
  defineNode,
  field,
  formatReference,
  incrementalField,
  type Model,
  type NodeDefinition,
  type NodeOf,
  namesReference,
  nodesAbove,
  nodesLike,
  type Report,
  referencesIn,
  rowPipes,
  type SqlSyntax,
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
  syntax?: SqlSyntax;
  /** It cannot store NUL characters. */
  lacksNul?: boolean;
}

const collectorFields = ({ syntax }: DatabaseKind) => ({
  query: field(text, 'Query', 'One SELECT. References are bound, not pasted.', { widget: 'sql', syntax }),
  incremental: incrementalField,
});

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
    z.enum(['append', 'replace', 'merge', 'history']),
    'Mode',
    'Adds the rows, replaces the old ones, updates by key, or keeps every version of each key.',
  ),
  key: field(
    z.array(text).default([]),
    'Key',
    'The columns that tell which row is which. With replace, only these keys are replaced.',
  ),
  nested: field(
    z.enum(['json', 'tables']).default('json'),
    'Nested values',
    'Keeps objects and lists as JSON. In a merge, "tables" makes columns of objects and a child table of each list.',
  ),
  deleteWhen: field(
    text.optional(),
    'Delete when',
    'A column. A row with anything but null, false, 0 or empty there deletes its key.',
    { placeholder: 'deleted_at' },
  ),
  deleteMissing: field(
    z.boolean().default(false),
    'Delete missing',
    'Deletes the keys that the source lacks. From an incremental source, only in a full run.',
  ),
  partial: partialField,
  allowEmpty: field(z.boolean().default(false), 'Allow empty', 'Lets a load empty the table when no rows come.'),
  evolve: field(
    z.boolean().default(true),
    'Evolve',
    'Adds and widens columns to fit the rows. When off, rows that do not fit are an error.',
    { advanced: true },
  ),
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

export type DatabaseCollector = NodeOf<string, ReturnType<typeof collectorFields>> & Whereabouts;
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
    fields: { ...placeField(kind), ...collectorFields(kind) },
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
      checkKeeping(node, model, report);
      checkTable(node, model, report);
    },
    writes({ table: target, mode, key, deleteMissing }) {
      if (mode === 'merge' || mode === 'history')
        return { target, effect: 'upsert', key, removesMissing: deleteMissing };
      return mode === 'replace' && key.length > 0 ? { target, effect: 'replace-keys', key } : { target, effect: mode };
    },
  });
  return { collector, exporter };
}

function checkKeeping(node: DatabaseExporter, model: Model, report: Report): void {
  const { mode } = node;
  if (mode === 'history' && node.key.length === 0)
    report(['key'], 'A history needs a key: the columns that tell which row a version is of.');
  if (node.nested === 'tables' && mode !== 'merge')
    report(['nested'], 'Child tables follow their parent by its key. Set mode to merge.');
  for (const setting of ['deleteWhen', 'deleteMissing'] as const) {
    if (node[setting] && mode !== 'merge' && mode !== 'history')
      report([setting], `${setting} deletes by key. Set mode to merge or history.`);
  }
  for (const above of node.deleteMissing ? nodesAbove(node.id, model, rowPipes(model)) : []) {
    const bound = above.window ? 'window' : 'limit' in above && above.limit !== undefined ? 'limit' : undefined;
    if (bound)
      report(
        ['deleteMissing'],
        `"${above.id}" has a ${bound}, so the rows outside it would be deleted. Remove one of the two.`,
      );
  }
}

/** Two nodes cannot share a table if one of them deletes what it has not written. */
export const areRivals = (...nodes: DatabaseExporter[]): boolean =>
  nodes.some(({ mode, deleteMissing }) => mode === 'replace' || deleteMissing);

/** A run asks the database, and finds the spellings that only it can tell. */
function checkTable(node: DatabaseExporter, model: Model, report: Report): void {
  const other = namesReference(node.table) && referencesIn(node.table).find(({ source }) => source !== 'params');
  if (other) report(['table'], `${formatReference(other)} cannot stand in a table's name. Only parameters can.`);
  const plain = (table: string): string =>
    table.trim().replace(/"((?:[^"]|"")+)"|[^."]+/g, (bare, quoted?: string) => quoted ?? bare.toLowerCase());
  const exporters = nodesLike(node, model);
  const before = exporters.slice(0, exporters.indexOf(node));
  const rival = before.find(
    (other) =>
      other.connection === node.connection &&
      other.path === node.path &&
      plain(other.table) === plain(node.table) &&
      areRivals(node, other),
  );
  if (rival) report(['table'], sharedTableProblem(rival.id));
}

export const sharedTableProblem = (rival: string): string =>
  `"${rival}" writes this table too, and a replace or deleteMissing would delete the other's rows. Change a table, or join the rows in a SQL node.`;
