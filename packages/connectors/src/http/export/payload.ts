import type { Evaluator, References } from '@penstock/engine/runtime';
import { parseRow } from '@penstock/engine/runtime';
import { encodeBody, encodeText, type RequestBody } from '@penstock/http';
import {
  CONTENT_TYPES,
  fillJson,
  type Header,
  isJsonObject,
  isNamed,
  type Json,
  type JsonObject,
  type Pair,
  PenstockError,
  shorten,
  stringifyJson,
  textOf,
} from '@penstock/model';
import { csvOfRows, rowsAt } from '@penstock/tables';
import { fillBody } from '../requests/draft.ts';
import type { HttpExporter } from '../settings/nodes.ts';

type Exporter = HttpExporter;

export interface PayloadContext {
  node: Exporter;
  references: References;
  evaluator: Evaluator;
  /** The input's columns in their order, which an object does not keep for names such as "2024". */
  columns: string[];
}

/** The body that carries some rows, each given as its JSON text. */
export async function payloadOf(
  packing: PayloadContext,
  texts: string[],
  headers: Header[],
): Promise<RequestBody | undefined> {
  const { node, references } = packing;
  const { body, upload } = node;
  if (!body && (node.method === 'GET' || node.method === 'HEAD')) return undefined;
  const filled =
    body && !('json' in body) ? fillBody(body, references.for(parseRow(texts[0] ?? '{}')), headers) : undefined;
  if (!upload) return filled ? encodeBody(filled, headers) : encodeRows(packing, texts, headers);
  // The headers describe the form, and not the file in it.
  const file = await (filled && 'text' in filled ? encodeBody(filled, []) : encodeRows(packing, texts, []));
  const fields = filled && 'multipart' in filled ? filled.multipart : filled && 'form' in filled ? filled.form : [];
  const part = { name: upload.field, filename: upload.filename, value: Buffer.from(file.bytes).toString() };
  return encodeBody({ multipart: [...fields, part] }, headers);
}

async function encodeRows(packing: PayloadContext, texts: string[], headers: Header[]): Promise<RequestBody> {
  const { node } = packing;
  const { format } = node;
  const body = node.body && 'json' in node.body;
  const isPlain = !body && node.expression === undefined && !node.omitNulls;
  // The common case splices the rows' text, and parses none of it.
  if (isPlain && format === 'jsonl') return encodeText(`${texts.join('\n')}\n`, CONTENT_TYPES.jsonl, headers);
  if (isPlain && format === 'json') {
    const content = node.maxLength === 1 ? texts.join('') : `[${texts.join(',')}]`;
    const wrapped = wrapperKeys(node).reduce((inner, key) => `{${JSON.stringify(key)}:${inner}}`, content);
    return encodeText(wrapped, CONTENT_TYPES.json, headers);
  }
  const content = await contentOf(packing, texts.map(parseRow));
  if (typeof content === 'string' && node.expression !== undefined && !isJsonType(node, headers))
    return encodeText(content, CONTENT_TYPES[format], headers);
  return encodeValue(format, content, headers, body || node.expression ? undefined : packing.columns);
}

/** Whether the body is one JSON document, by its Content-Type or, in a form, its file name. JSON Lines are not. */
function isJsonType({ format, upload }: Exporter, headers: Header[]): boolean {
  if (upload) return /\.json$/i.test(upload.filename);
  const type = headers.find((header) => isNamed(header, 'content-type'))?.value ?? CONTENT_TYPES[format];
  return /[/+]json\s*(;|$)/i.test(type);
}

/** Innermost first. */
const wrapperKeys = ({ wrap }: Exporter): string[] => wrap?.split('.').reverse() ?? [];

async function contentOf({ node, references, evaluator }: PayloadContext, rows: JsonObject[]): Promise<Json> {
  const { body, expression } = node;
  const items = rows.map((row) => {
    const item = body && 'json' in body ? fillJson(body.json, references.for(row)) : row;
    const omits = node.omitNulls && node.format !== 'csv' && isJsonObject(item);
    return omits ? Object.fromEntries(Object.entries(item).filter(([, value]) => value !== null)) : item;
  });
  const plain = node.maxLength === 1 ? (items[0] ?? null) : items;
  const content =
    expression === undefined ? plain : await evaluator.evaluate({ field: 'expression', source: expression }, plain);
  if (content === undefined) {
    const given = node.maxLength === 1 ? 'one row' : 'an array of rows';
    throw new PenstockError(
      `The expression gave nothing to send for ${shorten(stringifyJson(plain))}. Its input is ${given}.`,
      { field: 'expression' },
    );
  }
  return wrapperKeys(node).reduce((inner: Json, key) => ({ [key]: inner }), content);
}

function encodeValue(
  format: Exporter['format'],
  content: Json,
  headers: Header[],
  columns: string[] | undefined,
): Promise<RequestBody> {
  switch (format) {
    case 'json':
      return encodeBody({ json: content }, headers);
    case 'jsonl': {
      const lines = (Array.isArray(content) ? content : [content]).map((item) => `${stringifyJson(item)}\n`);
      return encodeText(lines.join(''), CONTENT_TYPES.jsonl, headers);
    }
    case 'csv':
      return encodeText(csvOfRows(rowsAt(content, undefined), columns), CONTENT_TYPES.csv, headers);
    case 'form':
      if (!isJsonObject(content)) {
        throw new PenstockError(
          `A form needs named values, not ${shorten(stringifyJson(content))}. Set wrap, or have the expression give an object.`,
          { field: 'format' },
        );
      }
      return encodeBody({ form: Object.entries(content).flatMap(([name, value]) => formPairs(name, value)) }, headers);
  }
}

function formPairs(name: string, value: Json): Pair[] {
  if (!Array.isArray(value) && !isJsonObject(value)) return [{ name, value: textOf(value ?? '') }];
  return Object.entries(value).flatMap(([key, child]) => formPairs(`${name}[${key}]`, child));
}
