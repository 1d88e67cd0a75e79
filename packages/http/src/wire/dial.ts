import { lookup } from 'node:dns';
import { request } from 'node:http';
import { isIP, type LookupFunction, type Socket } from 'node:net';
import type { SecureContext } from 'node:tls';
import type { buildConnector, Client } from 'undici';
import { abortable } from '../abort.ts';
import { Fault } from '../failure.ts';
import type { Target } from '../target.ts';
import { allowedAddresses, refusalOf } from './guard.ts';

export interface Route {
  target: Target;
  proxy: Target | undefined;
  secureContext: SecureContext | undefined;
  undici: { Client: typeof Client; buildConnector: typeof buildConnector };
}

/** undici's types leave out that a connector returns its socket. */
type Connector = (...given: Parameters<buildConnector.connector>) => Socket;

/** Node gives each of a name's addresses 250 ms, which is less than a round trip to the far side of the world. */
const ADDRESS_ATTEMPT_MS = 2000;

const refused = (reason: string): Fault => new Fault(`was refused: ${reason}`, { field: 'url' });

export const basicCredentials = (userinfo: string): string => `Basic ${Buffer.from(userinfo).toString('base64')}`;

export const proxyHeaders = (proxy: Target): Record<string, string> =>
  proxy.userinfo === undefined ? {} : { 'Proxy-Authorization': basicCredentials(proxy.userinfo) };

/** Opens a socket that requests for the route's target can be written to. */
export async function dial(route: Route, fromPublic: boolean, signal: AbortSignal): Promise<Socket> {
  const { target, proxy } = route;
  // A name is judged on its addresses, unless only the proxy will know them.
  const refusal = proxy && refusalOf(target.hostname, fromPublic);
  if (refusal) throw refused(refusal);
  if (!proxy) return open(target, { route, fromPublic }, signal);
  const toProxy = await open(proxy, { route }, signal);
  if (!target.secure) return toProxy;
  return open(target, { route, through: await tunnel(toProxy, target, proxy, signal) }, signal);
}

interface ConnectOptions {
  route: Route;
  fromPublic?: boolean;
  through?: Socket;
}

function open(
  peer: Target,
  { route, fromPublic = false, through }: ConnectOptions,
  signal: AbortSignal,
): Promise<Socket> {
  const refusal = isIP(peer.hostname) ? refusalOf(peer.hostname, fromPublic) : undefined;
  if (refusal) throw refused(refusal);
  const connect = route.undici.buildConnector({
    timeout: 0,
    autoSelectFamilyAttemptTimeout: ADDRESS_ATTEMPT_MS,
    secureContext: route.secureContext,
    lookup: guardedLookup(fromPublic),
  }) as Connector;
  const { host, hostname, port, secure } = peer;
  return abortable(signal, (resolve, reject) => {
    const options = { host, hostname, port: String(port), protocol: secure ? 'https:' : 'http:', httpSocket: through };
    const socket = connect(options, (...[error]) => (error ? reject(error) : resolve(socket)));
    return () => socket.destroy();
  });
}

/** The socket connects to the very addresses that were judged, so a second look-up cannot swap them. */
function guardedLookup(fromPublic: boolean): LookupFunction {
  return (hostname, options, callback) => {
    lookup(hostname, { ...options, all: true }, (error, found) => {
      if (error) return callback(error, []);
      const allowed = allowedAddresses(found, fromPublic);
      if (typeof allowed === 'string') return callback(refused(allowed), []);
      return options.all ? callback(null, allowed) : callback(null, allowed[0]?.address ?? '', allowed[0]?.family);
    });
  };
}

function tunnel(socket: Socket, target: Target, proxy: Target, signal: AbortSignal): Promise<Socket> {
  const authority = `${target.host.replace(/:\d+$/, '')}:${target.port}`;
  const headers = { Host: authority, ...proxyHeaders(proxy) };
  return abortable(signal, (resolve, reject) => {
    request({ method: 'CONNECT', path: authority, headers, createConnection: () => socket })
      .on('connect', ({ statusCode = 0 }) => {
        if (statusCode >= 200 && statusCode < 300) return resolve(socket);
        socket.destroy();
        const advice = statusCode === 407 ? '. Put its user and password in the proxy URL' : '';
        const message = `failed: the proxy ${proxy.host} answered ${statusCode} to CONNECT${advice}`;
        reject(new Fault(message, { transient: statusCode >= 500 || statusCode === 429 }));
      })
      .on('error', reject)
      .end();
    return () => socket.destroy();
  });
}
