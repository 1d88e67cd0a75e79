import {
  headerNameProblem,
  headerValueProblem,
  ignoredReason,
  isReference,
  parseTemplate,
  type Report,
  urlProblem,
} from '@penstock/model';
import type { HttpNode } from '../settings/nodes.ts';

export function checkRequest(node: HttpNode, report: Report): void {
  const badUrl = urlProblem(node.url, node.connection !== undefined);
  if (badUrl) report(['url'], badUrl);
  for (const [index, header] of node.headers.entries()) {
    if (!header.enabled) continue;
    const badName = headerNameProblem(header.name);
    const reason = ignoredReason(header);
    const typed = parseTemplate(header.value).filter((part) => !isReference(part));
    const badValue = headerValueProblem({ name: header.name, value: typed.join('') });
    if (badName) report(['headers', index, 'name'], badName);
    else if (reason) report(['headers', index, 'name'], `Header ${header.name} is ignored: ${reason}.`, 'warning');
    else if (badValue) report(['headers', index, 'value'], badValue);
  }
  if (node.idempotencyKey !== undefined) {
    const reason = ignoredReason({ name: node.idempotencyKey, value: '' });
    const badKey = headerNameProblem(node.idempotencyKey) ?? (reason && `This header cannot carry a key: ${reason}.`);
    if (badKey) report(['idempotencyKey'], badKey);
  }
}
