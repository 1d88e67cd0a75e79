import {
  canonicalJson,
  isJsonObject,
  isNamed,
  type JsonObject,
  type Model,
  type NodeDocument,
  type RecordedExchange,
  type RecordedSource,
  type RecordingHead,
  secretParams,
  stringifyJson,
  textOf,
} from '@penstock/model';
import { recordedBody } from './bodies.ts';
import type { Capture, Captured } from './capture.ts';
import type { Masking } from './masking.ts';

/** Those that say how to read a reply, where the next is, or how many rows there are. */
const BEARS_ON_ROWS =
  /^(content-(type|range|location|disposition)|link|location)$|total|count(?!r)|pag(e|ing|ination)|cursor|continuation|next|more|offset|records|results/;
const OF_THE_MOMENT = /rate-?limit|quota|request|retry|trace|account/;

function keptHeaders(headers: Record<string, string>, node: NodeDocument): [string, string][] {
  const { paging, totalHeader, check, filter, retryIf } = node;
  const named = [totalHeader, isJsonObject(paging) && paging.header].map((name) => String(name).toLowerCase());
  const expressions = stringifyJson([paging, check, filter, retryIf]).toLowerCase();
  // A plain name, such as "date", may as well be a column's.
  const isNamedByNode = (name: string): boolean =>
    named.includes(name) || expressions.includes(name.includes('-') ? name : `headers.${name}`);
  const bears = (name: string): boolean =>
    node.includeHeaders === true || isNamedByNode(name) || (BEARS_ON_ROWS.test(name) && !OF_THE_MOMENT.test(name));
  const entries = Object.entries(headers).filter(([name]) => bears(name));
  // As columns, their order counts.
  return node.includeHeaders ? entries : entries.sort();
}

/** Tells `masking` of every secret that the run was given, fetched or sent. */
export function learnSecrets(masking: Masking, capture: Capture, model: Model, params: JsonObject): void {
  const settings = stringifyJson([model.nodes.map(({ position: _position, ...node }) => node), model.params, params]);
  for (const [name, { url, secrets }] of [...capture.connections].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const host = /^https?:\/\/(?:[^/]*@)?((?:localhost|127\.0\.0\.1):\d+)/.exec(url)?.[1];
    if (host && !settings.includes(host))
      masking.renameHost(host, `${name.toLowerCase().replace(/[^a-z\d]+/g, '-')}.invalid`);
    for (const secret of Object.values(secrets)) masking.add(secret, true);
  }
  const secret = secretParams(model, params);
  for (const [name, value] of Object.entries(params))
    if (secret.has(name) && typeof value !== 'object') masking.add(textOf(value), true);
  for (const { exchanges, held, table } of capture.nodes.values()) {
    for (const request of [...exchanges.map(({ request }) => request), ...held]) masking.learnRequest(request);
    for (const { reply } of exchanges)
      if (reply && !reply.body.includes(0)) masking.learn(Buffer.from(reply.body).toString());
    for (const row of table?.rows ?? []) masking.learn(stringifyJson(row));
  }
}

/** All that a test needs of a connection, to make the same requests. */
export function maskedConnections(masking: Masking, { connections }: Capture): RecordingHead['connections'] {
  const entries = [...connections.keys()].sort().flatMap((name) => {
    const { url = '', headers = [], secrets = {} } = connections.get(name) ?? {};
    const masked = Object.entries(secrets).map(([key, value]) => [key, masking.credential(value)]);
    const contentType = headers.find((header) => header.enabled && isNamed(header, 'content-type'))?.value;
    const address = masking.url(url.trim().replace(/(?<=\/\/)[^/]*@/, ''));
    return [[name, { url: address, contentType, secrets: masked.length > 0 ? Object.fromEntries(masked) : undefined }]];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function maskedExchange(
  masking: Masking,
  node: NodeDocument,
  { request, reply, error }: Captured['exchanges'][number],
): RecordedExchange {
  const asked = masking.request(request);
  const url = reply && masking.url(reply.url);
  return {
    request: asked,
    // The message of a refusal tells of tries and times, and the reply says all that matters.
    error: error && (reply ? `The server answered ${reply.status}.` : masking.text(error)),
    reply: reply && {
      status: reply.status,
      redirectedTo: url === asked.url ? undefined : url,
      headers: Object.fromEntries(
        keptHeaders(reply.headers, node).map(([name, value]) => [name, masking.header(name, value)]),
      ),
      body: masking.body(recordedBody(reply.body, reply.headers['content-type'])),
    },
  };
}

/** A source that makes requests is kept as its replies, and any other as its table. */
export function maskedSource(
  masking: Masking,
  { node, exchanges, table }: Captured,
  model: Model,
): RecordedSource | undefined {
  const { reads, requests, waits } = model.catalog.of(node);
  if (!reads) return undefined;
  const isPacked = exchanges.some(({ reply }) => reply?.body.includes(0));
  const rows = !requests || isPacked ? table?.rows.map((row) => masking.row(row)) : undefined;
  // A secret inside a packed reply, such as a workbook, can be masked only in its rows.
  if (table && rows && (!requests || canonicalJson(rows) !== canonicalJson(table.rows)))
    return { node: node.id, columns: table.columns, rows };
  // Of a wait, only the last answer counts.
  const kept = waits
    ? [...new Map(exchanges.map((one) => [stringifyJson(masking.request(one.request)), one])).values()]
    : exchanges;
  return kept.length > 0
    ? { node: node.id, exchanges: kept.map((one) => maskedExchange(masking, node, one)) }
    : undefined;
}
