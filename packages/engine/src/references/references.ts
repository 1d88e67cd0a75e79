import type { Resolve } from '@penstock/model';
import {
  formatReference,
  isJsonObject,
  isPipeOf,
  type Json,
  type JsonObject,
  PenstockError,
  quoted,
  quoteList,
  type Reference,
  referencesIn,
  referencesOfNode,
  runValues,
  shorten,
  stepInto,
  stringifyJson,
  valueAt,
} from '@penstock/model';
import type { Table } from '@penstock/tables';
import type { NodeContext } from '../run/context.ts';
import { Lookup, unknownColumn } from './lookup.ts';
import { columnFor, rowsOf } from './rows.ts';

/** Where a node's references get their values. */
export class References {
  private constructor(
    private readonly context: NodeContext,
    private readonly lookups: Map<string, Lookup>,
    private readonly secrets: Record<string, string>,
    /** The attributes of the driving row that values depend on. */
    private readonly attributes: string[],
    /** The reply that created the row, for a request of a sync. */
    private readonly remote: Json = null,
  ) {}

  static async load(context: NodeContext): Promise<References> {
    const { node, inputs, driving, run } = context;
    const references = referencesOfNode(node, run.model.catalog);
    const lookups = new Map<string, Lookup>();
    for (const input of inputs.filter(({ pipe }) => pipe.kind === 'lookup')) {
      const attributes = references
        .filter(({ source }) => source === input.pipe.name)
        .map(({ attribute }) => attribute);
      if (attributes.length === 0) continue;
      lookups.set(input.pipe.name, await Lookup.load(input, [...new Set(attributes)], run.stop));
      references.push(...Object.values(input.pipe.match ?? {}).flatMap(referencesIn));
    }
    const readsSecrets = references.some(({ source }) => source === 'secrets');
    const secrets = readsSecrets ? (await run.open(node.connection)).connection?.secrets : undefined;
    return new References(
      context,
      lookups,
      secrets ?? {},
      references.flatMap(({ source, attribute }) => (source === driving?.pipe.name ? attribute : [])),
    );
  }

  withRemote(remote: Json): References {
    return new References(this.context, this.lookups, this.secrets, this.attributes, remote);
  }

  get readsRow(): boolean {
    return this.attributes.length > 0;
  }

  /** A row with only these columns gives the same values as the whole of it. */
  columnsRead({ columns }: Table): string[] {
    const isRead = (name: string) => this.attributes.some((attribute) => `${attribute}.`.startsWith(`${name}.`));
    return columns.map(({ name }) => name).filter(isRead);
  }

  /** A pipe of that name comes first. */
  isRemote(source: string): boolean {
    return source === 'remote' && !this.context.inputs.some(({ pipe }) => pipe.name === source);
  }

  isRun(source: string): boolean {
    return source === 'run' && !isPipeOf(source, this.context.node, this.context.run.model);
  }

  for(row: JsonObject | undefined): Resolve {
    const resolve: Resolve = (reference) => {
      const { run } = this.context;
      switch (reference.source) {
        case 'params':
          return valueAt(run.params, reference.attribute) ?? null;
        case 'marks':
          return run.marks.valueFor(reference.attribute);
        case 'secrets':
          return this.secret(reference);
        default: {
          if (this.isRun(reference.source)) return runValues(run.id, run.startedAt)[reference.attribute] ?? null;
          if (this.isRemote(reference.source)) return this.remoteValue(reference);
          const lookup = this.lookups.get(reference.source);
          return lookup ? lookup.find(reference, resolve) : this.drivingValue(reference.attribute, row);
        }
      }
    };
    resolve.isAbsent = ({ source, attribute }) =>
      row !== undefined && source === this.context.driving?.pipe.name && !stepInto(row, attribute);
    return resolve;
  }

  /** A value of the driving row. A key that it or a nested value lacks is null, but a column that the table lacks is a slip. */
  drivingValue(attribute: string, row: JsonObject | undefined, use?: string): Json {
    const { driving } = this.context;
    if (!driving || !row)
      throw new PenstockError(`There is no driving row to read "${attribute}" from. Use a lookup pipe.`);
    if (!stepInto(row, attribute) && columnFor(driving.table, attribute) === undefined)
      throw unknownColumn(driving, attribute, use);
    return valueAt(row, attribute) ?? null;
  }

  private remoteValue(reference: Reference): Json {
    const { remote } = this;
    const isScalar = remote !== null && !isJsonObject(remote) && reference.attribute === 'value';
    const value = isScalar ? remote : valueAt(remote, reference.attribute);
    if (value !== undefined && value !== null) return value;
    const found =
      remote === null
        ? 'no reply of its creation is known'
        : `the reply that created it has no such value: ${quoted(shorten(stringifyJson(remote)))}`;
    throw new PenstockError(`${formatReference(reference)} cannot be read for this row, as ${found}.`, {
      field: 'sync',
    });
  }

  private secret(reference: Reference): string {
    const value = Object.hasOwn(this.secrets, reference.attribute) ? this.secrets[reference.attribute] : undefined;
    if (value !== undefined) return value;
    throw new PenstockError(
      `${formatReference(reference)} is not among the connection's secrets (${quoteList(Object.keys(this.secrets))}). Add it there.`,
      { field: 'connection' },
    );
  }
}

const PREVIEW_DRIVING_ROWS = 20;

/** Each row of the push pipe; or, without one, a single turn with no row. A preview takes only the first few. */
export async function* drivingRows({
  driving,
  rowLimit,
  report,
  run,
}: NodeContext): AsyncGenerator<JsonObject | undefined> {
  if (!driving) return yield undefined;
  const most = Math.max(PREVIEW_DRIVING_ROWS, Math.ceil(rowLimit / 10));
  if (driving.table.rowCount > most) report.cut = true;
  yield* rowsOf(driving.table, { limit: Math.min(most, driving.table.rowCount), signal: run.stop });
}
