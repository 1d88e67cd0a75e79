import type { Model, Report } from '@penstock/model';
import { headerNameProblem, ignoredReason, referencesOfNode } from '@penstock/model';
import type { HttpCollector } from '../settings/nodes.ts';

export function checkPaging(node: HttpCollector, { catalog }: Model, report: Report): void {
  const { paging, body, method } = node;
  if (paging?.type === 'cursor' && (paging.path === undefined) === (paging.header === undefined)) {
    report(
      ['paging', 'path'],
      'A cursor comes from either a path in the reply or a header. Set one of path and header.',
    );
  }
  if (!paging || !('in' in paging)) return;
  if (paging.in === 'template') {
    if (paging.param !== undefined)
      report(['paging', 'param'], 'A template has no parameter. Remove paging.param, or change paging.in.');
    if (!referencesOfNode(node, catalog).some(({ source }) => source === 'page'))
      report(['paging', 'in'], 'Paging by template needs $page.value in the URL, query, a header or the body.');
    return;
  }
  if (paging.param === undefined) report(['paging', 'param'], 'Give the parameter that the next request should set.');
  const takesNoBody = method === 'GET' || method === 'HEAD';
  if (paging.in === 'body' && (body ? !('json' in body) : takesNoBody))
    report(['paging', 'in'], 'Paging in the body needs a JSON body. Give the request one, or change paging.in.');
  if (paging.in === 'form' && (body ? !('form' in body || 'multipart' in body) : takesNoBody))
    report(['paging', 'in'], 'Paging in a form needs a form body. Give the request one, or change paging.in.');
  if (paging.in === 'header' && paging.param !== undefined) {
    const reason = ignoredReason({ name: paging.param, value: '' });
    const problem = headerNameProblem(paging.param) ?? (reason && `This header cannot carry a page: ${reason}.`);
    if (problem) report(['paging', 'param'], problem);
  }
}
