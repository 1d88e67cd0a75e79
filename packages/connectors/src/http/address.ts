import { type Locating, type Place, paramsOnly } from '@penstock/engine/runtime';
import { knownParams, withoutCredentials } from '@penstock/model';
import { draftTarget } from './requests/draft.ts';
import type { HttpNode } from './settings/nodes.ts';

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

export async function placeOfRequest(node: HttpNode, run: Locating): Promise<Place> {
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
