import { type Reply, RequestFailure } from '@penstock/http';
import { isNamed, JSON_ACCEPT, PenstockError } from '@penstock/model';
import type { PlainRequest } from '../../importers/curl.ts';
import { setParameter } from '../requests/query.ts';
import { type Finding, sure } from './finding.ts';
import { type FoundFormat, findFormat, findTable, type WebPage } from './format.ts';
import { addressOf } from './parameters.ts';
import { whyReadOnly } from './read-only.ts';
import type { Tools } from './source.ts';
import { alternateOf } from './web-page.ts';

export interface FirstReply extends FoundFormat {
  request: PlainRequest;
  reply: Reply;
}

const OTHER_ACCEPTS = [
  'application/json',
  'application/vnd.api+json, application/hal+json, application/ld+json, application/fhir+json, application/geo+json',
  'text/csv, application/xml, application/atom+xml, application/x-ndjson',
  '*/*',
];
const WRONG_ACCEPT = [406, 415];
/** What a server may answer when it misses a paging parameter, or dislikes its value. */
const WRONG_START = [400, 404, 416, 422, 500];

const acceptOf = ({ headers }: PlainRequest): string | undefined =>
  headers.find((header) => isNamed(header, 'accept'))?.value;

function accepting(request: PlainRequest, value: string): PlainRequest {
  if (acceptOf(request) === value) return request;
  return {
    ...request,
    headers: [{ name: 'Accept', value }, ...request.headers.filter((header) => !isNamed(header, 'accept'))],
  };
}

/** The reply to the first of these requests that is answered with data. One that may write is sent once. */
export async function firstReply(
  tools: Tools,
  requests: PlainRequest[],
  connectionAccept: string | undefined,
): Promise<FirstReply> {
  let failure: PenstockError | undefined;
  for (const request of requests) {
    const answer = await negotiate(tools, request, connectionAccept);
    if (!(answer instanceof PenstockError)) return answer;
    failure = answer;
    const status = answer instanceof RequestFailure ? answer.reply?.status : undefined;
    if ((request.method !== 'GET' && !whyReadOnly(request)) || !WRONG_START.includes(status ?? 0)) break;
  }
  const isLockedOut = failure instanceof RequestFailure && [401, 403].includes(failure.reply?.status ?? 0);
  if (!isLockedOut) throw failure;
  const remedy = 'Paste a curl command with working credentials, or name a connection that holds them.';
  throw new PenstockError(`${failure?.message} ${remedy}`, { field: 'connection', cause: failure });
}

async function negotiate(
  tools: Tools,
  given: PlainRequest,
  connectionAccept: string | undefined,
): Promise<FirstReply | PenstockError> {
  const pasted = acceptOf(given) ?? connectionAccept;
  // A browser's address bar asks for a page, which is not what its user is after here.
  const preferred = pasted === undefined || pasted.startsWith('text/html') ? JSON_ACCEPT : pasted;
  let failure: PenstockError | undefined;
  let web: { request: PlainRequest; reply: Reply; page: WebPage } | undefined;
  for (const accept of given.method === 'GET' ? [preferred, ...OTHER_ACCEPTS] : [preferred]) {
    const request = accept === pasted ? given : accepting(given, accept);
    const reply = await tools.probeClient.ask(request);
    if (reply instanceof RequestFailure) {
      failure ??= reply;
      if (WRONG_ACCEPT.includes(reply.reply?.status ?? 0)) continue;
      break;
    }
    const found = await findFormat(reply, tools.io);
    if (!('html' in found))
      return { ...found, request, reply, findings: [...found.findings, acceptFinding(accept, accept === preferred)] };
    const alternate = web ? undefined : await asData(tools, request, reply, found);
    if (alternate) return alternate;
    web ??= { request, reply, page: found };
  }
  if (!web) return failure ?? new PenstockError('No request was made.');
  const table = await findTable(web.reply, web.page, tools.io);
  if (table) return { ...table, request: web.request, reply: web.reply };
  return new PenstockError(
    'The URL gives a web page, with neither data nor a table. If it is a sign-in page, paste a curl command with credentials; otherwise find the request that the page makes in the browser\'s network tab, and use "Copy as cURL".',
    { field: 'url' },
  );
}

/** The reply of the address at which a web page offers its data. */
async function asData(
  tools: Tools,
  given: PlainRequest,
  page: Reply,
  { html }: WebPage,
): Promise<FirstReply | undefined> {
  const link = given.method === 'GET' ? alternateOf(page, html) : undefined;
  if (!link || new URL(link).origin !== new URL(given.url).origin) return undefined;
  // The link may repeat a credential, so its query only adds to the pasted one.
  const added = [...new URL(link).searchParams].filter(([name]) => !new URL(page.url).searchParams.has(name));
  const address = given.url.replace(/^[^?#]*/, () => addressOf(link));
  const request = { ...given, url: added.reduce((url, [name, value]) => setParameter(url, name, value), address) };
  const reply = await tools.probeClient.ask(request);
  if (reply instanceof RequestFailure) return undefined;
  const found = await findFormat(reply, tools.io);
  if ('html' in found) return undefined;
  const finding = sure(
    'url',
    `The data is read from ${new URL(link).pathname}.`,
    'The pasted web page offers itself there as data.',
  );
  return { ...found, request, reply, findings: [finding, ...found.findings] };
}

function acceptFinding(accept: string, wasFirst: boolean): Finding {
  const evidence = wasFirst
    ? 'The server answered it with data.'
    : 'The server answered an earlier one with a web page or a refusal.';
  return sure('headers', `Accept is ${accept}.`, evidence);
}
