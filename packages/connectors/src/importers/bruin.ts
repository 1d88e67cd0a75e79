import type { NodeDocument } from '@penstock/model';
import {
  type ConnectionDocument,
  connectionVariable,
  format as formats,
  InvalidError,
  MODEL_VERSION,
  type ModelDocument,
  quoteList,
} from '@penstock/model';
import type { DatabaseExporter } from '../database/definition.ts';
import type { CollectorDocument } from '../http/settings/nodes.ts';
import { type BruinAsset, columnTypeOf, readAsset } from './bruin-asset.ts';
import { BruinProject, type Variables } from './bruin-project.ts';
import { lacking } from './bruin-yaml.ts';

export interface BruinImport {
  document: ModelDocument;
  connections: Record<string, ConnectionDocument>;
  /** Where Penstock differs from Bruin for this asset, and what is left to set up. */
  notes: string[];
}

type Collector = CollectorDocument;
type Exporter = Partial<DatabaseExporter>;

const NODE_SPACING = 320;
const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** A Bruin asset that loads a URL into PostgreSQL, as a model. `project` is the text of its .bruin.yml. */
export function importBruinAsset(input: { asset: string; project?: string; variables?: Variables }): BruinImport {
  const asset = readAsset(input.asset);
  const project = input.project === undefined ? undefined : new BruinProject(input.project, input.variables ?? {});
  const notes = asset.depends.length > 0 ? ['The assets that this one depends on are not run.'] : [];
  const from = asset.parameters.source_connection;
  const to = destinationName(asset, project, notes);
  if (from === to) throw new InvalidError(`The source and the destination are both connection "${to}". Rename one.`);
  const source = project?.source(from);
  const destination = project?.destination(to);
  if (!project) {
    notes.push(
      `Add a connection "${from}" with the file's URL, or set ${connectionVariable(from)}.`,
      `Add a connection "${to}" with the database's postgres:// URL, or set ${connectionVariable(to)}.`,
    );
  }

  const { orderBy, ...strategy } = strategyOf(asset, notes);
  const { names, ...reading } = readingOf(asset, notes);
  const query = queryOf(names, orderBy);
  const table = destination?.schema && !asset.name.includes('.') ? `${destination.schema}.${asset.name}` : asset.name;
  // The URL stays in the connection, where a signature is kept secret and a $ is no reference.
  const headers = source?.connection.headers?.some(({ name }) => /^accept$/i.test(name))
    ? []
    : [{ name: 'Accept', value: '*/*' }];
  const chain: NodeDocument[] = [
    { id: 'source', type: 'http-collector', connection: from, headers, ...reading, ...source?.settings },
    ...(query ? [{ id: 'arrange', type: 'sql', query } as const] : []),
    { id: 'load', type: 'postgres-exporter', connection: to, table, ...strategy },
  ];
  const document: ModelDocument = {
    penstock: MODEL_VERSION,
    name: asset.name,
    ...(asset.description && { description: asset.description }),
    nodes: chain.map((node, index) => ({ ...node, position: { x: index * NODE_SPACING, y: 0 } })),
    pipes: [...(query ? [{ from: 'source', to: 'arrange' }] : []), { from: query ? 'arrange' : 'source', to: 'load' }],
  };
  const connections = source && destination ? { [from]: source.connection, [to]: destination.connection } : {};
  return { document, connections, notes };
}

/** An asset may leave it to its pipeline's default, which can only be one of the project's connections. */
function destinationName(
  { connection, parameters }: BruinAsset,
  project: BruinProject | undefined,
  notes: string[],
): string {
  const named = connection ?? parameters.destination_connection;
  if (named !== undefined) return named;
  const candidates = project?.namesOf('postgres') ?? ['postgres-default'];
  const [only] = candidates;
  if (only === undefined || candidates.length > 1 || parameters.destination === undefined) {
    throw new InvalidError(
      `The asset does not say which database to load. Add "connection:" (postgres connections: ${quoteList(candidates)}).`,
    );
  }
  notes.push(`The asset names no connection, so it loads into "${only}".`);
  return only;
}

function agreed(option: string, ...values: (string | undefined)[]): string | undefined {
  const given = [...new Set(values.filter((value) => value !== undefined))];
  if (given.length > 1)
    throw new InvalidError(`The asset gives two values for its ${option}: ${quoteList(given)}. Keep one.`);
  return given[0];
}

const incrementalKey = ({ materialization, parameters }: BruinAsset): string | undefined =>
  agreed('incremental_key', materialization.incremental_key, parameters.incremental_key);

function strategyOf(asset: BruinAsset, notes: string[]): Pick<Exporter, 'mode' | 'key'> & { orderBy?: string } {
  const written = [asset.materialization.strategy, asset.parameters.incremental_strategy];
  const strategy =
    agreed('strategy', ...written.map((name) => name?.replace(/^(create\+replace|truncate\+insert)$/, 'replace'))) ??
    'replace';
  const slice = incrementalKey(asset);
  switch (strategy) {
    case 'replace':
    case 'append':
      if (slice !== undefined) throw lacking('The Bruin asset', [`incremental_key with the strategy ${strategy}`]);
      return { mode: strategy };
    case 'merge': {
      const key = asset.columns.filter(({ primary_key }) => primary_key).map(({ name }) => name);
      if (key.length === 0)
        throw new InvalidError('The strategy merge needs a key. Give a column "primary_key: true".');
      return { mode: 'merge', key, orderBy: slice };
    }
    case 'delete+insert':
      if (slice === undefined) throw new InvalidError('The strategy delete+insert needs an incremental_key.');
      notes.push(
        `delete+insert replaces the rows whose "${slice}" is in the file. Bruin also deletes those in between.`,
      );
      return { mode: 'replace', key: [slice] };
    default:
      throw lacking('The Bruin asset', [`the incremental_strategy "${strategy}"`]);
  }
}

/** `names` are for the columns of a file that has no header. */
function readingOf(
  asset: BruinAsset,
  notes: string[],
): Pick<Collector, 'format' | 'encoding' | 'columns'> & { names: string[] } {
  const { source_table, file_type, enforce_schema } = asset.parameters;
  const hints = [...source_table.split('#').slice(1), file_type ?? '']
    .flatMap((suffix) => suffix.split(','))
    .map((hint) => hint.trim());
  const encoding = hints.find((hint) => hint.startsWith('encoding='))?.slice('encoding='.length);
  const written = hints
    .filter((hint) => hint && !hint.startsWith('encoding='))
    .map((hint) => hint.toLowerCase().replace(/^ndjson$/, 'jsonl'));
  const hint = agreed('format', ...written);
  const format = formats.options.find((name) => name === hint);
  if (hint !== undefined && !format) {
    throw new InvalidError(
      `source_table or file_type asks for "${hint}", which is none of the formats ${quoteList(formats.options)}.`,
    );
  }
  const names = format === 'csv_headless' ? asset.columns.map(({ name }) => name) : [];
  const types = asset.columns.flatMap(({ name, type }, index) => {
    const enforced = enforce_schema || (name === incrementalKey(asset) && type?.toLowerCase() === 'date');
    return type && enforced
      ? [[names.length > 0 ? `column${index + 1}` : name, columnTypeOf(name, type)] as const]
      : [];
  });
  if (format === 'csv_headless' && names.length === 0) notes.push('The columns are called column1, column2 and so on.');
  return {
    ...(format && { format }),
    ...(encoding && { encoding }),
    ...(types.length > 0 && { columns: Object.fromEntries(types) }),
    names,
  };
}

/** Names the columns, and puts last the row that should win a merge. */
function queryOf(names: string[], orderBy: string | undefined): string | undefined {
  if (names.length === 0 && orderBy === undefined) return undefined;
  const columns = names.length > 0 ? ` AS named (${names.map(quoted).join(', ')})` : '';
  const order = orderBy === undefined ? '' : ` ORDER BY ${quoted(orderBy)} NULLS FIRST, row_number() OVER ()`;
  return `SELECT * FROM source${columns}${order}`;
}
