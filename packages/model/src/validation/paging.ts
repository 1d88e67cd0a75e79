import type { ModelNode } from '../nodes/specs.ts';
import type { Report } from './problem.ts';

export function checkPaging({ paging, body, method }: ModelNode<'http-collector'>, report: Report): void {
  if (paging?.type === 'cursor' && (paging.path === undefined) === (paging.header === undefined)) {
    report(
      ['paging', 'path'],
      'A cursor comes from either a path in the reply or a header. Set one of path and header.',
    );
  }
  if (!paging || !('in' in paging) || paging.in !== 'body') return;
  if (body ? !('json' in body) : method === 'GET' || method === 'HEAD') {
    report(['paging', 'in'], 'Paging in the body needs a JSON body. Give the request one, or page in the query.');
  }
}
