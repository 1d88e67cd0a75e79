import { valueAt } from '@penstock/model';
import type { Page } from '@penstock/tables';
import type { Paging } from '../settings/paging.ts';
import { type Evidence, evidenceOf, isIgnored, noEvidence, type ReplyFacts } from './evidence.ts';
import { signsInRows } from './inside-rows.ts';
import { elsewhere } from './members.ts';

/** All that a page says of further rows, as far as its paging heeds it. */
export async function evidenceOfPage(
  reply: ReplyFacts,
  page: Page,
  paging: Paging,
  rootPath: string | undefined,
): Promise<Evidence> {
  const { type, ignore = [] } = paging;
  if (type === 'none') return noEvidence();
  const evidence = evidenceOf(reply, rootPath, ignore);
  const { more, partial } = await signsInRows(page, rootPath, ignore);
  evidence.more.push(...more);
  evidence.partial.push(...partial);
  const path = 'path' in paging ? paging.path : undefined;
  if (path !== undefined && evidence.next.length === 0 && valueAt(reply.document ?? null, path) === undefined) {
    const stray = elsewhere(path, reply, rootPath);
    if (stray && !isIgnored(stray, ignore)) evidence.next.push({ ...stray, strength: 'loose' });
  }
  return evidence;
}
