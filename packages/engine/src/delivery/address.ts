import { realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import {
  type HttpNode,
  knownParams,
  type ModelNode,
  referencesOfNode,
  valueAt,
  withoutCredentials,
} from '@penstock/model';
import { unlessMissing } from '@penstock/workspace';
import { fillPath, resolveInside } from '../nodes/file-paths.ts';
import type { Resolve } from '../references/templates.ts';
import { draftTarget } from '../requests/draft.ts';
import type { RunContext } from '../run/context.ts';

type Run = Pick<RunContext, 'params' | 'open' | 'filesDir' | 'workspace' | 'stop'>;

/** Where a node's rows really go, and what is there now. */
export interface Place {
  address: string;
  /** It has to be made, so it holds no row of an earlier run. */
  isMissing?: boolean;
  /** Differs for a table that was made anew. */
  instance?: string | undefined;
  isEmpty?(): Promise<boolean>;
}

/** Parameters count by their values. Any other reference counts by its column, so that a pipe may be renamed. */
export const paramsOnly =
  ({ params }: Pick<RunContext, 'params'>): Resolve =>
  ({ source, attribute }) =>
    source === 'params' ? (valueAt(params, attribute) ?? '') : `{${encodeURIComponent(attribute)}}`;

/** One spelling for a URL: no credentials or fragment, no slash at the end, and the query in order. */
export function plainUrl(url: string): string {
  const parsed = URL.parse(withoutCredentials({ url }).url);
  if (!parsed) return url;
  parsed.searchParams.sort();
  const origin = parsed.origin.replace('//localhost', '//127.0.0.1');
  return `${origin}${parsed.pathname.replace(/\/+$/, '')}${parsed.search}`;
}

/** Headers that choose whose data a request is about, as a path would. */
const TENANT =
  /(tenant|account|org|organi[sz]ation|company|workspace|project|store|shop|site|realm|database|namespace|content-profile)([-_]?(id|name|domain))?$/i;

async function placeOfRequest(run: Run, node: HttpNode): Promise<Place> {
  const request = withoutCredentials(
    { ...node, headers: node.headers.filter(({ name }) => TENANT.test(name)) },
    knownParams(run.params),
  );
  const { url, headers } = draftTarget(request, paramsOnly(run));
  const { client, connection } = await run.open(node.connection);
  const shared = connection?.headers.filter(({ name, enabled }) => enabled && TENANT.test(name)) ?? [];
  const tenant = [...new Map([...shared, ...headers].map(({ name, value }) => [name.toLowerCase(), value]))].sort();
  // The sample API is on another port each time, and a URL that a row starts has no server of its own.
  const isWhole = node.connection !== 'sample' && !url.startsWith('{');
  const place = isWhole
    ? plainUrl(node.connection === undefined ? url : client.resolveUrl(url))
    : `${node.connection} ${url}`;
  return { address: [place, ...tenant].join(' ') };
}

async function placeOfFile(run: Run, node: ModelNode<'file-exporter'>): Promise<Place> {
  const file = resolveInside(run.filesDir, fillPath(node.path, paramsOnly(run)));
  // A workspace may be moved or mounted elsewhere, and with it the files that lie in or beside it.
  const relative = path.relative(await realpath(run.workspace), file);
  const address = `file ${relative.split(path.sep)[1] === '..' ? file : relative}`;
  const keepsRows = node.mode === 'append' || node.mode === 'merge';
  if (!keepsRows || referencesOfNode(node).some(({ source }) => source !== 'params')) return { address };
  return { address, isMissing: !(await unlessMissing(stat(file)))?.size };
}

export async function placeOf(run: Run, node: ModelNode): Promise<Place> {
  switch (node.type) {
    case 'http-exporter':
    case 'http-collector':
      return placeOfRequest(run, node);
    case 'file-exporter':
      return placeOfFile(run, node);
    case 'postgres-exporter':
      return (await import('../nodes/postgres.ts')).placeOfTable(run, node);
    default:
      throw new Error(`A ${node.type} node takes rows nowhere.`);
  }
}
