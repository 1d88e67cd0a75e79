import { isDriven, type Model, type Report, referencesOfField, templateFields } from '@penstock/model';
import { syncRequestsOf } from '../settings/exporting.ts';
import type { HttpExporter } from '../settings/nodes.ts';
import { isIdempotentAcrossRuns } from '../settings/request.ts';
import { checkRequest } from './request.ts';

export function checkExporter(node: HttpExporter, report: Report): void {
  for (const [name, request] of syncRequestsOf(node))
    checkRequest({ ...node, ...request, url: request.url ?? node.url }, (path, ...rest) => {
      if (path[0] === 'headers' || (path[0] === 'url' && request.url !== undefined))
        report(['sync', name, ...path], ...rest);
    });
  if (node.readOnly)
    report(['readOnly'], 'An exporter is never read-only: previews and dry runs do not send it.', 'warning');
  if (node.body && node.expression !== undefined) report(['expression'], 'Set either body or expression, not both.');
  if (node.body && !('json' in node.body)) {
    if (node.maxLength > 1)
      report(['maxLength'], 'A form, multipart or text body holds one row. Set maxLength to 1, or use a JSON body.');
    if (node.wrap !== undefined) report(['wrap'], 'Only JSON can be wrapped. Remove wrap, or use a JSON body.');
  } else if (node.wrap !== undefined && (node.format === 'csv' || node.format === 'jsonl')) {
    report(['wrap'], `The ${node.format} format has no place for a wrapper. Remove wrap, or use the json format.`);
  } else if (node.format === 'form' && node.maxLength > 1 && node.wrap === undefined && node.expression === undefined) {
    report(['maxLength'], 'A form needs names for several rows. Set wrap or expression, or set maxLength to 1.');
  }
}

export function checkSync(node: HttpExporter, model: Model, report: Report): void {
  const { sync } = node;
  if (!sync) return;
  if (node.key.length === 0) report(['key'], 'A sync needs a key: the columns that tell a changed row from a new one.');
  if (!isDriven(node.id, model))
    report([], 'No rows come in. Add a push pipe from the node whose rows it should keep in step.');
  if (sync.update === undefined && !isIdempotentAcrossRuns(node)) {
    report(
      ['sync', 'update'],
      `A changed row would get the node's own ${node.method}, which is not idempotent and may create it again. Give sync.update a request, or set it to false.`,
    );
  }
  const readsRemote = templateFields(node, model.catalog).some(
    (field) => field.path[0] === 'sync' && referencesOfField(field).some(({ source }) => source === 'remote'),
  );
  const hasPipe = model.pipes.some(({ to, name }) => to === node.id && name === 'remote');
  if (readsRemote && !hasPipe && node.maxLength > 1 && node.replyPath === undefined) {
    report(
      ['replyPath'],
      "$remote is each row's own result, and a batch has one reply for all. Set replyPath to where it lists the results, or maxLength to 1.",
    );
  }
}
