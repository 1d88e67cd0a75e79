import type { RequestParts } from './credentials/slots.ts';
import { ignoredReason } from './headers.ts';
import { isJsonObject, type Json } from './json.ts';
import type { ModelNode, NodeDocument } from './nodes/specs.ts';
import { isReference, parseSqlTemplate, parseTemplate, type Reference } from './references.ts';

export type FieldPath = (string | number)[];

/** A text in a node's settings where references work. */
export interface TemplateField {
  path: FieldPath;
  text: string;
  sql: boolean;
  /** In a header that is switched off or ignored, so neither resolved nor checked. */
  unused: boolean;
}

/** Every such text of a node. A draft with settings of the wrong shape gives those that can be found. */
export function templateFields(node: ModelNode | NodeDocument): TemplateField[] {
  const fields: TemplateField[] = [];
  const add = (value: unknown, path: FieldPath, kind: Partial<TemplateField> = {}): void => {
    if (typeof value === 'string') fields.push({ path, text: value, sql: false, unused: false, ...kind });
    else if (Array.isArray(value)) for (const [index, item] of value.entries()) add(item, [...path, index]);
    else if (isJsonObject(value)) for (const [key, item] of Object.entries<Json>(value)) add(item, [...path, key]);
  };
  const addRequest = ({ url, query, headers, body }: RequestParts, at: FieldPath): void => {
    add(url, [...at, 'url']);
    add(query, [...at, 'query']);
    for (const [index, row] of (Array.isArray(headers) ? headers : []).entries()) {
      const ignored = ignoredReason({ name: String(row?.name), value: String(row?.value) }) !== undefined;
      add(row?.value, [...at, 'headers', index, 'value'], { unused: ignored || row?.enabled === false });
    }
    add(body, [...at, 'body']);
  };
  switch (node.type) {
    case 'sql':
    case 'postgres-collector':
      add(node.query, ['query'], { sql: true });
      break;
    case 'file-collector':
    case 'file-exporter':
      add(node.path, ['path']);
      break;
    case 'http-collector':
    case 'http-sensor':
    case 'http-exporter':
      addRequest(node, []);
      for (const name of ['update', 'remove'] as const) {
        const request = node.type === 'http-exporter' ? node.sync?.[name] : undefined;
        if (request) addRequest(request, ['sync', name]);
      }
      break;
  }
  return fields;
}

export function referencesOfField({ text, sql }: TemplateField): Reference[] {
  return (sql ? parseSqlTemplate(text) : parseTemplate(text)).filter(isReference);
}

/** The references that a run of the node resolves. */
export const referencesOfNode = (node: ModelNode): Reference[] =>
  templateFields(node).flatMap((field) => (field.unused ? [] : referencesOfField(field)));

/** The node's JSONata expressions. */
export function expressionsOf(node: ModelNode): [FieldPath, string][] {
  const settings: Record<string, unknown> = node;
  const found = ['check', 'retryIf', 'filter', 'expression', 'rowError'].flatMap((name): [FieldPath, string][] => {
    const source = settings[name];
    return typeof source === 'string' ? [[[name], source]] : [];
  });
  if (node.type === 'http-collector' && node.paging?.type === 'expression')
    found.push([['paging', 'next'], node.paging.next]);
  return found;
}

/** The ids of the nodes whose marks an expression reads. */
export const marksInExpression = (source: string): string[] =>
  [...source.matchAll(/"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\$marks\.(?:([\p{L}\p{N}_]+)|`([^`]+)`)/gu)].flatMap(
    ([, bare, quoted]) => bare ?? quoted ?? [],
  );

/** The ids of the nodes whose marks a node reads, in any setting. */
export const marksReadBy = (node: ModelNode): string[] => [
  ...referencesOfNode(node).flatMap(({ source, attribute }) => (source === 'marks' ? attribute : [])),
  ...expressionsOf(node).flatMap(([, source]) => marksInExpression(source)),
];
