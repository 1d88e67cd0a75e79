import jsonata from 'jsonata';
import { isIncremental, nodesBelow } from '../deliveries.ts';
import { messageOf } from '../errors.ts';
import { headerNameProblem, headerValueProblem, ignoredReason } from '../headers.ts';
import type { Model } from '../model.ts';
import { syncRequestsOf } from '../nodes/exporting.ts';
import { pagesByTemplate } from '../nodes/paging.ts';
import { type HttpNode, isHttpNode, type ModelNode } from '../nodes/specs.ts';
import { formatReference, isReference, parseTemplate, type Reference } from '../references.ts';
import { expressionsOf, type FieldPath, marksInExpression, referencesOfField, templateFields } from '../templates.ts';
import { quoteList } from '../words.ts';
import { checkJoinOfNewRows, checkSync, checkWriter } from './destinations.ts';
import { checkPaging } from './paging.ts';
import type { Report } from './problem.ts';

/** What a node's shape cannot say: its references, and the settings that rule each other out. */
export function checkNode(node: ModelNode, model: Model, report: Report): void {
  const pipes = model.pipes.filter(({ to, kind }) => to === node.id && kind !== 'after');
  const names = pipes.map(({ name }) => name);
  for (const field of templateFields(node).filter(({ unused }) => !unused)) {
    for (const reference of referencesOfField(field)) {
      if (reference.source === 'remote' && field.path[0] === 'sync') continue;
      const problem = referenceProblem(reference, node, names, model);
      if (problem) report(field.path, problem);
    }
  }
  for (const [path, source] of expressionsOf(node)) {
    checkExpression(path, source, report);
    for (const problem of marksInExpression(source).flatMap((id) => marksProblem(id, model) ?? []))
      report(path, problem);
  }
  if (isHttpNode(node)) checkRequest(node, report);
  if ('carry' in node && Object.keys(node.carry ?? {}).length && !pipes.some(({ kind }) => kind === 'push')) {
    report(['carry'], 'There is no driving row to copy from. Add a push pipe, or remove carry.');
  }
  if ('incremental' in node && node.incremental) checkIncremental(node, model, report);
  if (node.type === 'sql') checkJoinOfNewRows(node, model, report);
  if (node.type === 'http-collector') checkPaging(node, report);
  if (node.type === 'http-exporter') checkExporter(node, report);
  if (node.type === 'http-exporter') checkSync(node, model, report);
  if (node.type === 'file-exporter' || node.type === 'postgres-exporter') checkWriter(node, model, report);
}

function marksProblem(id: string, model: Model): string | undefined {
  const written = formatReference({ source: 'marks', attribute: id });
  const marked = model.nodes.filter(isIncremental).find((other) => other.id === id);
  if (!marked) return `${written} needs a node "${id}" with incremental set.`;
  if (marked.incremental.start !== undefined) return undefined;
  return `${written} has no value in the first run. Set incremental.start of "${id}", which stands in until there is a mark.`;
}

function referenceProblem(reference: Reference, node: ModelNode, pipes: string[], model: Model): string | undefined {
  const { source, attribute } = reference;
  const written = formatReference(reference);
  if (source === 'params') {
    const declared = Object.keys(model.params);
    if (declared.some((name) => attribute === name || attribute.startsWith(`${name}.`))) return undefined;
    return `${written} reads a parameter that the model does not declare. Add "${attribute}" to params (declared: ${quoteList(declared)}).`;
  }
  if (source === 'marks') return marksProblem(attribute, model);
  if (source === 'secrets') {
    return isHttpNode(node) && node.connection
      ? undefined
      : `${written} reads a secret of an HTTP connection, and the node has none.`;
  }
  if (node.type === 'sql')
    return `${written} cannot stand in SQL. Each entering pipe is a table: write ${source}.${attribute}.`;
  if (pipes.includes(source)) return undefined;
  if (source === 'page' && node.type === 'http-collector') {
    if (attribute === 'value' && pagesByTemplate(node.paging)) return undefined;
    return `${written} reads no pipe. For the page, write $page.value and set paging.in to template. For a literal $, write $$.`;
  }
  return `${written} reads a pipe "${source}", which does not enter this node (entering: ${quoteList(pipes)}). For a literal $, write $$.`;
}

function checkExpression(path: FieldPath, source: string, report: Report): void {
  try {
    jsonata(source);
  } catch (error) {
    report(path, `This is not valid JSONata: ${messageOf(error)}.`);
  }
}

export function urlProblem(url: string, hasConnection: boolean): string | undefined {
  const parts = parseTemplate(url.trim());
  const [first = ''] = parts;
  if (isReference(first)) return undefined;
  if (hasConnection && !/^[a-z][a-z\d+.-]*:\/\//i.test(first)) return undefined;
  if (first === '') return 'Give the URL to request, starting with http:// or https://.';
  if (!/^https?:\/\//i.test(first))
    return 'The URL must start with http:// or https://, or the node needs a connection.';
  return parts.length > 1 || URL.canParse(first) ? undefined : 'This is not a URL. Check its host and port.';
}

function checkRequest(node: HttpNode, report: Report): void {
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

function checkExporter(node: ModelNode<'http-exporter'>, report: Report): void {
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

function checkIncremental(
  node: ModelNode<'http-collector' | 'postgres-collector'>,
  model: Model,
  report: Report,
): void {
  if ('limit' in node && node.limit !== undefined) {
    report(
      ['incremental'],
      'incremental cannot go with limit: the mark would move past rows that were never kept. Remove one.',
    );
  }
  if (node.type === 'postgres-collector' && node.incremental?.param !== undefined) {
    report(
      ['incremental', 'param'],
      `A query has no URL to send the mark in. Use ${formatReference({ source: 'marks', attribute: node.id })} in it.`,
    );
  }
  for (const other of nodesBelow(node.id, model)) {
    if (other.type === 'postgres-exporter' && other.mode === 'replace' && other.key.length === 0) {
      report(
        ['incremental'],
        `incremental gives only new rows, and "${other.id}" would replace the whole table with them. Give it a key, or use append or merge.`,
      );
    }
  }
}
