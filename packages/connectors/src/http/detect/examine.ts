import { plural } from '@penstock/model';
import type { PlainRequest } from '../../importers/curl.ts';
import { isUsualPageSize } from '../evidence/page-sizes.ts';
import { judge, unlessUnreadable } from '../requests/judge.ts';
import type { CollectorDocument } from '../settings/nodes.ts';
import { type Finding, sure, unsure } from './finding.ts';
import { type FirstReply, firstReply } from './first-reply.ts';
import { withPageableQuery } from './paging/connections.ts';
import { type Probe, probeOf } from './paging/plan.ts';
import { type FoundPaging, findPaging } from './paging/verdict.ts';
import { addressOf, type Slot, withParameter } from './parameters.ts';
import { rowSettings } from './place.ts';
import { unlessOutOfRequests } from './probe-client.ts';
import { whyReadOnly } from './read-only.ts';
import { type Position, positionsIn, rewound } from './rewind.ts';
import { findRows } from './root-path.ts';
import { Source, type Tools } from './source.ts';
import { atStart, settleStart } from './start.ts';

export interface Examined {
  request: PlainRequest;
  settings: Partial<CollectorDocument>;
  findings: Finding[];
}

export interface Access {
  /** Query parameters that hold a credential. */
  parameters: Slot[];
  hasConnection: boolean;
  /** The connection's own Accept header. */
  accept: string | undefined;
}

/** Stands for `$page.value` in a request, until that has become a template. No encoding changes it. */
export const PAGE_VALUE_MARK = 'PenstockPageValue';

/** Each guess at a parameter may fetch the whole reply again. */
const GUESSED_BYTES = 2 * 1024 * 1024;
const SAMPLED_BYTES = 32 * 1024 * 1024;

/** Asks the source what a collector needs to know about it. */
export async function examine(tools: Tools, pasted: PlainRequest, access: Access): Promise<Examined> {
  // In a request that may write, a "page" could be part of what it writes.
  const mayRewind = pasted.method === 'GET' || whyReadOnly(pasted) !== undefined;
  const positions = positionsIn(pasted);
  const first = await firstReply(tools, mayRewind ? rewound(pasted, positions) : [pasted], access.accept);
  const { page, reply, reading, request } = first;
  const isDocument = page.format === 'json' || page.format === 'xml';
  const isSampled =
    isDocument || (page.format !== 'text' && page.format !== undefined && reply.bytes.size <= SAMPLED_BYTES);
  if (!isSampled) return unpaged(first, pasted, []);
  const body = isDocument && reply.bytes.size > SAMPLED_BYTES ? await unlessUnreadable(page.body()) : await page.body();
  if (body === undefined) {
    const text = 'If the reply is not itself the list of rows, set rootPath.';
    return unpaged(first, pasted, [unsure('rootPath', text, 'The reply is too large to be searched for them.')]);
  }

  const rows = isDocument ? findRows(body, request.url, page.format === 'xml') : undefined;
  const { rootPath, ...layout } = rows ? rowSettings(rows.place) : { rootPath: undefined };
  await judge(tools.evaluator, { type: 'http-collector', method: request.method, rootPath }, { ...reply, page });
  const probe = await startOf(new Source(tools, reading, rows?.place), first, positions, access);
  const paging = await findPaging(probe, isFile(first, probe.first.rows.length));
  const start = settleStart(probe, paging);
  const safety = safetyOf(probe, paging);
  const slot = paging.outcome?.plan.slot;
  // XML has no empty list, and InfluxDB leaves out a series without points.
  const mayLackRows =
    paging.mayLackRows ||
    probe.first.lacksRows ||
    rootPath?.includes('*.series.') ||
    (page.format === 'xml' && rows?.place.kind !== 'record');
  // Where nothing pages, a redirect may be to today's file, so the pasted address stays.
  const address = addressOf(addressOf(start.request.url) === addressOf(reply.url) ? request.url : start.request.url);
  return {
    request:
      slot?.in === 'template'
        ? withParameter(start.request, slot, PAGE_VALUE_MARK)
        : paging.outcome
          ? start.request
          : { ...start.request, url: start.request.url.replace(/^[^?#]*/, () => address) },
    settings: {
      ...reading,
      rootPath: rootPath && (mayLackRows ? `${rootPath}?` : rootPath),
      ...layout,
      ...paging.settings,
      readOnly: safety?.certain || undefined,
    },
    findings: [
      ...first.findings,
      ...(rows?.findings ?? []),
      ...start.findings,
      ...paging.findings,
      ...(safety ? [safety] : []),
    ],
  };
}

function isFile({ reply, page, reading, request }: FirstReply, rows: number): boolean {
  const { headers, bytes } = reply;
  const isNamedAsFile = /^[^?]*\.(?:[ct]sv|jsonl?|xml|gz)$/i.test(request.url);
  const isStatic = headers['last-modified'] !== undefined && (headers['accept-ranges'] === 'bytes' || isNamedAsFile);
  const isPacked = page.format === 'parquet' || page.format === 'xlsx' || reading.zipEntry !== undefined;
  return isStatic || isPacked || (bytes.size > GUESSED_BYTES && !isUsualPageSize(rows));
}

function unpaged({ request, reading, findings }: FirstReply, pasted: PlainRequest, more: Finding[]): Examined {
  const paging = sure('paging', 'Only a Link header is followed.', 'No other paging is looked for in such a reply.');
  return {
    request: {
      ...request,
      url: addressOf(request.url) + pasted.url.slice(addressOf(pasted.url).length),
      body: pasted.body,
    },
    settings: reading,
    findings: [...findings, ...more, paging],
  };
}

async function startOf(
  source: Source,
  { request, reply }: FirstReply,
  positions: Position[],
  access: Access,
): Promise<Probe> {
  // Asking where a redirect led saves a request each time, and the redirect may not pass the query on.
  const [from, to] = [new URL(request.url), new URL(reply.url)];
  const hasMoved = request.method === 'GET' && addressOf(reply.url) !== from.origin + from.pathname;
  const mayFollow =
    hasMoved && (to.search === from.search || to.search === '') && (to.origin === from.origin || !access.hasConnection);
  const moved = { ...request, url: request.url.replace(/^[^?#]*/, () => addressOf(reply.url)) };
  if (mayFollow && to.search === from.search) source.tools.probeClient.remember(moved, reply);
  let probe = await probeOf(source, request, positions);
  // Only its reply showed that this POST reads, so it was sent as pasted.
  if (probe.mayRepeat && request.method !== 'GET' && !whyReadOnly(request)) {
    const start = await probeOf(source, rewound(request, positions)[0] ?? request, positions);
    probe = start.mayRepeat ? start : { ...probe, mayRepeat: false };
  }
  probe = (await unlessOutOfRequests(withPageableQuery(probe))) ?? probe;
  const there = mayFollow ? await unlessOutOfRequests(probeOf(source, moved, positions)) : undefined;
  return (await unlessOutOfRequests(atStart(there?.first.page ? there : probe, access.parameters))) ?? probe;
}

function safetyOf({ request, first, source, mayRepeat }: Probe, { outcome }: FoundPaging): Finding | undefined {
  if (request.method === 'GET') return undefined;
  const isList = first.status === 200 && source.place?.kind !== 'record';
  const reason =
    (first.status === 200 ? whyReadOnly(request) : undefined) ??
    (isList && outcome?.proof === 'pages' ? 'Sent again, it gave the next page of a list.' : undefined) ??
    (mayRepeat ? 'It asks for a page of a list, and got one.' : undefined);
  if (reason) return sure('readOnly', `The ${request.method} only reads, so previews and retries may send it.`, reason);
  const text = `The ${request.method} may change things, so previews will not send it. If it only reads, set readOnly.`;
  return unsure(
    'readOnly',
    text,
    `Its reply gave ${plural(first.rows.length, 'row')}, but nothing shows that it only reads.`,
  );
}
