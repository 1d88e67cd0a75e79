import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { catalog } from '@penstock/connectors';
import { connectionVariable, formatBytes, messageOf, stringifyJson } from '@penstock/model';
import { ConnectionStore } from '@penstock/workspace';
import { refusal, type SampleReply } from './route.ts';
import { SAMPLE_ROUTES } from './routes.ts';

export const SAMPLE_PATH = '/sample';
export const SAMPLE_CONNECTION = 'sample';
const LARGEST_BODY = 8 * 1024 * 1024;

async function replyTo(request: IncomingMessage, trusted: boolean): Promise<SampleReply> {
  const { headers, method } = request;
  const url = new URL(request.url ?? '/', 'http://sample');
  const path = url.pathname.slice(SAMPLE_PATH.length).replace(/\/$/, '') || '/';
  const id = path.split('/')[2] ?? '';
  const routes = SAMPLE_ROUTES.filter((route) => route.path.replace('{id}', id) === path);
  const route = routes.find((candidate) => candidate.method === (method === 'HEAD' ? 'GET' : method));
  if (!route)
    return refusal(routes.length ? 405 : 404, `There is no ${method} ${path}. GET ${SAMPLE_PATH} lists the routes.`);
  if (route.confidential && !trusted) return refusal(401, 'On a shared server, this needs the token.');
  if (headers['transfer-encoding']) return refusal(411, 'Send a Content-Length.');
  if (Number(headers['content-length']) > LARGEST_BODY)
    return refusal(413, `Send at most ${formatBytes(LARGEST_BODY)}.`);
  return route.answer({ query: url.searchParams, headers, id, body: await text(request) });
}

/** The sample API. It is a bare listener, so that `penstock run` can start it without loading the server. */
export async function serveSample(request: IncomingMessage, response: ServerResponse, trusted = true): Promise<void> {
  const {
    status = 200,
    headers,
    body,
  } = await replyTo(request, trusted).catch((error) => refusal(400, messageOf(error)));
  response.writeHead(status, { 'Content-Type': 'application/json; charset=utf-8', ...headers });
  response.end(typeof body === 'string' ? body : stringifyJson(body));
}

/**
 * Makes the sample API the connection "sample" of this process and its children, unless the user has one of that name.
 * Without an origin that already serves it, it is started on a free port, and does not keep the process alive.
 */
export async function provideSample(workspace: string, origin?: string): Promise<boolean> {
  const connections = await new ConnectionStore(workspace, catalog).list();
  if (connections.some(({ name }) => name.toLowerCase() === SAMPLE_CONNECTION)) return false;
  const url = new URL(SAMPLE_PATH, origin ?? (await startSample()));
  process.env[connectionVariable(SAMPLE_CONNECTION)] = url.href;
  // A company's proxy cannot reach this machine's loopback.
  const direct = process.env.no_proxy ?? process.env.NO_PROXY;
  if (direct !== '*') process.env.no_proxy = direct ? `${direct},${url.host}` : url.host;
  return true;
}

async function startSample(): Promise<string> {
  const server = createServer(serveSample).on('connection', (socket) => socket.unref());
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
