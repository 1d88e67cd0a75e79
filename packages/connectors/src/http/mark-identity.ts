import { hashParts, type MarkedRequest, type RequestIdentity } from '@penstock/engine/runtime';
import { canonicalJson } from '@penstock/model';
import { plainUrl } from './address.ts';
import { draftRequest, draftTarget } from './requests/draft.ts';
import type { HttpCollector } from './settings/nodes.ts';

const MANNERS = /^(accept(-encoding|-charset)?|user-agent|content-type|connection|cache-control|pragma)$/i;
const PAGE_SIZE = String.raw`\$?(?:per[-_]?page|page[-_.[]?size\]?|page\[limit\]|limit|size|count|first|top|rows|max[-_]?(?:results|records))`;

export const withoutPageSize = (url: string): string => {
  const [base = '', query = ''] = decodeURI(url.replace(/%(?!5[bd])/gi, '%25').replace(/%2524/g, '$')).split('?');
  return [base, ...query.split('&').filter((pair) => pair && !new RegExp(`^${PAGE_SIZE}=\\d+$`, 'i').test(pair))].join(
    '&',
  );
};

/** Names a collector's first request, for its mark. */
export function identify(node: HttpCollector, { resolve, values, whole, resolveList }: MarkedRequest): RequestIdentity {
  const draft = draftRequest({ ...node, headers: [] }, resolve);
  // The sample API is on another port each time.
  const url = plainUrl(node.connection === 'sample' ? draft.url : whole(draft.url));
  const headers = node.headers.filter(({ name, enabled }) => enabled && !MANNERS.test(name));
  const rest = [
    node.incremental?.field,
    node.connection,
    draft.method,
    headers.map(({ name, value }) => [name, value]),
    values,
    node.filter,
    node.rootPath,
  ];
  const body = canonicalJson(draft.body);
  return {
    key: hashParts(rest, url, body),
    selection: hashParts(rest, withoutPageSize(url), body.replace(new RegExp(`"${PAGE_SIZE}":\\d+`, 'gi'), '')),
    list: (resolveList ? draftTarget({ ...node, headers: [] }, resolveList).url : url).split('?', 1),
    label: `${draft.method} ${url}`,
  };
}
