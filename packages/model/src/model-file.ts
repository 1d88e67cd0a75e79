import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { InvalidError, messageOf } from './errors.ts';
import { isJsonObject, type Json, JsonSyntaxError, parseJson, refuseRepeatedKeys, stringifyJson } from './json.ts';
import { LIMITS } from './limits.ts';
import { type ModelDocument, modelHeadSchema, pipeSchema } from './model.ts';
import type { Catalog } from './nodes/catalog.ts';
import type { NodeDefinition } from './nodes/definition.ts';
import { formatBytes } from './words.ts';

export function checkModelSize(bytes: number): void {
  if (bytes <= LIMITS.modelBytes) return;
  throw new InvalidError(
    `The file has ${formatBytes(bytes)}, past the limit of ${formatBytes(LIMITS.modelBytes)} for a model. Keep large tables in a file, and read it with a file-collector.`,
  );
}

/** The text of a model or asset file: UTF-8, or what its byte-order mark says. */
export function decodeModelFile(bytes: Uint8Array): string {
  checkModelSize(bytes.length);
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new InvalidError('The file is not UTF-8 text. Save it again with the encoding UTF-8.', { cause });
  }
}

/** The JSON of a model file, not yet validated. */
export function parseModelFile(bytes: Uint8Array): Json {
  const text = decodeModelFile(bytes);
  if (text.trim() === '') throw new InvalidError('The file is empty.');
  return parseWrittenJson(text);
}

/** JSON that a person wrote. A repeated key is refused, and the usual slips are named. */
export function parseWrittenJson(text: string): Json {
  try {
    const value = parseJson(text);
    refuseRepeatedKeys(text);
    return value;
  } catch (cause) {
    const hint = cause instanceof JsonSyntaxError ? hintAt(text, cause) : undefined;
    throw new InvalidError(hint ? `${messageOf(cause)} ${hint}` : messageOf(cause), { cause });
  }
}

/** Names the usual slips. The text itself is not quoted, as it may hold a credential. */
function hintAt(text: string, { line, column }: JsonSyntaxError): string | undefined {
  const at = text.split('\n', line - 1).reduce((start, { length }) => start + length + 1, column - 1);
  const rest = text.slice(at, at + 16);
  if (rest.startsWith('```')) return 'Remove the Markdown fences around the model.';
  if (/^(\/[/*]|#)/.test(rest)) return 'JSON has no comments; put notes in a `description`.';
  if (/^(NaN|Infinity)/.test(rest)) return 'JSON has no NaN or Infinity; write null, or text in quotes.';
  if (/^['‘’“”]/.test(rest)) return 'JSON takes only straight double quotes.';
  if (/^[\]}]/.test(rest) && text.slice(0, at).trimEnd().endsWith(',')) return 'Remove the comma before it.';
  return undefined;
}

/** Indented, with fields in the order of their specs, so that equal models give equal files and small diffs. */
export function formatModelFile(document: ModelDocument, catalog: Catalog): string {
  const nodes = document.nodes.map((node) =>
    inOrder(node, ['id', 'type', 'label', 'description', ...settingNames(catalog.find(node))]),
  );
  const pipes = document.pipes?.map((pipe) => inOrder(pipe, Object.keys(pipeSchema.shape)));
  const defaults = isJsonObject(document.defaults)
    ? Object.fromEntries(
        Object.entries(document.defaults).map(([type, one]) => [
          type,
          inOrder(one, settingNames(catalog.find({ type }))),
        ]),
      )
    : document.defaults;
  const order = [...Object.keys(modelHeadSchema.shape), 'nodes', 'pipes'];
  return `${stringifyJson(inOrder({ ...document, defaults, nodes, pipes }, order), 2)}\n`;
}

function settingNames(definition: NodeDefinition | undefined): string[] {
  return Object.keys(definition?.schema.shape ?? {}).filter((name) => name !== 'position');
}

function inOrder(value: unknown, names: string[]): unknown {
  if (!isJsonObject(value)) return value;
  const keys = new Set([...names.filter((name) => Object.hasOwn(value, name)), ...Object.keys(value)]);
  return Object.fromEntries([...keys].map((key) => [key, value[key]]));
}
