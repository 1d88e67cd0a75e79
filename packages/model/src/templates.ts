import { ignoredReason } from './headers.ts';
import { isJsonObject } from './json.ts';
import type { Catalog } from './nodes/catalog.ts';
import type { NodeDocument } from './nodes/definition.ts';
import { type FieldPath, type HintedField, hintedFields } from './nodes/hinted.ts';
import { isReference, parseSqlTemplate, parseTemplate, type Reference, type SqlSyntax } from './references.ts';

/** A text in a node's settings where references work. */
export interface TemplateField {
  path: FieldPath;
  text: string;
  sql: SqlSyntax | false;
  /** In a header that is switched off or ignored, so neither resolved nor checked. */
  unused: boolean;
  /** In an entry that is left out where a reference is null. */
  isOptional?: boolean;
}

function fieldsOf(node: NodeDocument, catalog: Catalog): HintedField[] {
  const definition = catalog.find(node);
  return definition ? hintedFields(definition.schema, node) : [];
}

function textsIn(value: unknown, path: FieldPath, kind: Partial<TemplateField> = {}): TemplateField[] {
  if (typeof value === 'string') return [{ path, text: value, sql: false, unused: false, ...kind }];
  if (Array.isArray(value)) return value.flatMap((item, index) => textsIn(item, [...path, index]));
  return isJsonObject(value) ? Object.entries(value).flatMap(([key, item]) => textsIn(item, [...path, key])) : [];
}

/** A table's name may hold a $, as in a$b.c. It is a template only if it reads what a reference could. */
export const namesReference = (name: string): boolean => /\$\{?(params|run|secrets|marks|in)\./.test(name);

function textsOfField({ path, value, hints }: HintedField): TemplateField[] {
  switch (hints.widget) {
    case 'template':
    case 'path':
    case 'body':
      return textsIn(value, path);
    case 'pairs':
      return textsIn(value, path).map((field) => {
        const [index, part] = field.path.slice(path.length);
        const isOptional = part === 'value' && Array.isArray(value) && value[Number(index)]?.optional === true;
        return isOptional ? { ...field, isOptional } : field;
      });
    case 'table':
      return typeof value === 'string' && namesReference(value) ? textsIn(value, path) : [];
    case 'sql':
      return textsIn(value, path, { sql: hints.syntax ?? 'standard' });
    case 'headers':
      return (Array.isArray(value) ? value : []).flatMap((row, index) => {
        const ignored = ignoredReason({ name: String(row?.name), value: String(row?.value) }) !== undefined;
        return textsIn(row?.value, [...path, index, 'value'], { unused: ignored || row?.enabled === false });
      });
    default:
      return [];
  }
}

/** Every such text of a node. A draft with settings of the wrong shape gives those that can be found. */
export const templateFields = (node: NodeDocument, catalog: Catalog): TemplateField[] =>
  fieldsOf(node, catalog).flatMap(textsOfField);

export function referencesOfField({ text, sql }: TemplateField): Reference[] {
  return (sql ? parseSqlTemplate(text, sql) : parseTemplate(text)).filter(isReference);
}

/** The references that a run of the node resolves. */
export const referencesOfNode = (node: NodeDocument, catalog: Catalog): Reference[] =>
  templateFields(node, catalog).flatMap((field) => (field.unused ? [] : referencesOfField(field)));

/** The node's JSONata expressions. */
export const expressionsOf = (node: NodeDocument, catalog: Catalog): [FieldPath, string][] =>
  fieldsOf(node, catalog).flatMap(({ path, value, hints }): [FieldPath, string][] =>
    hints.widget === 'jsonata' && typeof value === 'string' ? [[path, value]] : [],
  );

/** The ids of the nodes whose marks an expression reads. */
export const marksInExpression = (source: string): string[] =>
  [...source.matchAll(/"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\$marks\.(?:([\p{L}\p{N}_]+)|`([^`]+)`)/gu)].flatMap(
    ([, bare, quoted]) => bare ?? quoted ?? [],
  );

/** The ids of the nodes whose marks a node reads, in any setting. */
export const marksReadBy = (node: NodeDocument, catalog: Catalog): string[] => [
  ...referencesOfNode(node, catalog).flatMap(({ source, attribute }) => (source === 'marks' ? attribute : [])),
  ...expressionsOf(node, catalog).flatMap(([, source]) => marksInExpression(source)),
];
