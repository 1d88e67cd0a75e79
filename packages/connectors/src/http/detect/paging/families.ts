import type { PagingDocument } from '../../settings/paging.ts';
import { latestContinuation } from './offers.ts';
import { type Candidate, type Probe, pastedSize } from './plan.ts';

const nextUrl = (path: string): PagingDocument => ({ type: 'next-url', path });
const cursor = (path: string, param: string): PagingDocument => ({ type: 'cursor', path, param });

/**
 * Many servers leave out the place for a next page while there is none. Other keys of the reply show which family the
 * server is of, and so where that place will be.
 */
const FAMILIES: [family: string, path: RegExp, paging: PagingDocument][] = [
  ['OData', /^@odata\.context$/, nextUrl('@odata.nextLink')],
  ['Salesforce', /^totalSize$/, nextUrl('nextRecordsUrl')],
  ['HAL', /^_links\.self\.href$/, nextUrl('_links.next.href')],
  ['JSON:API', /^links\.(?:self|first)$/, nextUrl('links.next')],
  ['Hydra', /^hydra:totalItems$/, nextUrl('hydra:view.hydra:next')],
  ['S3', /^ListBucketResult\.KeyCount$/, cursor('ListBucketResult.NextContinuationToken', 'continuation-token')],
  ['S3', /^ListBucketResult\.Marker$/, { type: 'field', param: 'marker', field: 'Key' }],
  ['Kubernetes', /^metadata\.resourceVersion$/, cursor('metadata.continue', 'continue')],
  ['Google', /^(?:kind|resultSizeEstimate|nextSyncToken)$/, cursor('nextPageToken', 'pageToken')],
  ['X', /^meta\.result_count$/, cursor('meta.next_token', 'pagination_token')],
  ['MediaWiki', /^batchcomplete$/, latestContinuation('body.continue', 'query')],
  ['DynamoDB', /^ScannedCount$/, { type: 'cursor', path: 'LastEvaluatedKey', param: 'ExclusiveStartKey', in: 'body' }],
  ['Cosmos DB', /^_rid$/, { type: 'cursor', header: 'x-ms-continuation', param: 'x-ms-continuation', in: 'header' }],
];

/** How a reply of this kind usually pages. A run still stops on a sign of more that lies elsewhere. */
export function byFamily(probe: Probe): Candidate[] {
  const { signs, first } = probe;
  // OData offers no next page once it has given as many rows as were asked for.
  if (first.rows.length === Number(pastedSize(probe)?.value)) return [];
  // Other paging would turn off the following of Link headers.
  if (first.headers.link !== undefined) return [];
  return FAMILIES.flatMap(([family, path, paging]) => {
    const fact = signs.facts.find((other) => !other.inHeader && path.test(other.path));
    if (!fact || (fact.path === 'kind' && !String(fact.value).includes('#'))) return [];
    const evidence = `the reply has "${fact.path}", as those of ${family} do`;
    return [{ evidence, plans: [{ paging }], likely: 1, plain: true, dormant: true }];
  });
}
