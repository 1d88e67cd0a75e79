import {
  formatReference,
  type JsonObject,
  MODEL_VERSION,
  type ModelDocument,
  type NodeDocument,
  type PipeDocument,
  pipeName,
  type Reference,
  referencesOfField,
  rewriteNode,
  templateFields,
} from '@penstock/model';
import { catalog } from '../catalog.ts';
import { type ApiOperation, BASE_URL, NOTES, paramFor, valuesNote } from './openapi.ts';
import { type Descent, descentOf } from './openapi-parents.ts';

export { descentOf };

export interface ImportChoices {
  /** The connection that the requests go through, so that each node has only its path. */
  connection?: { name: string; url: string } | undefined;
  /** The type and settings of an exporter that each collector gets, with a table of its own. */
  database?: { type: string; [setting: string]: unknown } | undefined;
}

function uniqueIn(taken: Set<string>, wanted: string): string {
  let name = wanted;
  for (let count = 2; taken.has(name.toLowerCase()); count++) name = `${wanted}_${count}`;
  taken.add(name.toLowerCase());
  return name;
}

/** /orders/{id}/lineItems gives orders_line_items, and /orders/{id} gives orders_detail. */
function tableFor(path: string): string {
  const steps = path.replace(/\{[^{}]*\}\/?$/, 'detail').replace(/\{[^{}]*\}|\.json$/g, '');
  const words =
    steps
      .replace(/(\p{Ll})(\p{Lu})/gu, '$1_$2')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const named = words.slice(
    Math.max(
      0,
      words.findIndex((word) => !/^(api|rest|v?\d+)$/.test(word)),
    ),
  );
  return named.join('_').slice(0, 56) || 'rows';
}

/** What of the API's base URL is left to say under a connection's. */
function pathUnder(connectionUrl: string, baseUrl: string): string {
  const pathOf = (url: string) => (URL.canParse(url) ? new URL(url).pathname : url).replace(/\/$/, '');
  const [own, base] = [pathOf(connectionUrl), pathOf(baseUrl)];
  return `${base}/`.startsWith(`${own}/`) ? base.slice(own.length) : '';
}

function nodeOf(operation: ApiOperation, descent: Descent | undefined, { connection }: ImportChoices): NodeDocument {
  const columns = new Map([...(descent?.columns ?? [])].map(([name, column]) => [paramFor(name), column]));
  const fromParent = (read: Reference): Reference => {
    const attribute = read.source === 'params' && columns.get(read.attribute);
    return attribute ? { source: pipeName({ from: '' }, catalog.of(operation.node)), attribute } : read;
  };
  const { id, type, method, ...settings } = rewriteNode(operation.node, catalog, fromParent);
  const base = formatReference({ source: 'params', attribute: BASE_URL });
  return {
    id,
    type,
    ...settings,
    ...(method !== catalog.of({ type }).schema.shape.method?.parse(undefined) && { method }),
    ...(connection && {
      connection: connection.name,
      url: pathUnder(connection.url, String(operation.params[BASE_URL])) + String(settings.url).slice(base.length),
    }),
    ...(descent && { carry: descent.carry }),
  };
}

/** One operation as it goes into a model, with the parameters that it still reads and what is left to do. */
export function planOperation(operation: ApiOperation, picked: readonly ApiOperation[], choices: ImportChoices) {
  const descent = descentOf(operation, picked);
  const node = nodeOf(operation, descent, choices);
  const read = templateFields(node, catalog)
    .flatMap(referencesOfField)
    .flatMap(({ source, attribute }) => (source === 'params' ? attribute : []));
  const params: JsonObject = Object.fromEntries(
    Object.entries(operation.params).filter(([name]) => read.includes(name)),
  );
  const settled = [valuesNote(operation.params), ...(choices.connection ? Object.values(NOTES) : [])];
  const notes = [
    valuesNote(params),
    descent?.isGuess && `The file gives no columns for ${descent.parent.path}, so its "id" is taken to fill the path.`,
    ...operation.notes.filter((note) => !settled.includes(note)),
  ].filter((note) => typeof note === 'string');
  return { operation, node, params, notes, parent: descent?.parent };
}

/**
 * Operations as the nodes and pipes of a model. What is left to do goes into the descriptions: a node's, or the
 * model's where it holds for several.
 */
export function modelOfOperations(picked: readonly ApiOperation[], choices: ImportChoices = {}): ModelDocument {
  const plans = picked.map((operation) => planOperation(operation, picked, choices));
  const allNotes = plans.flatMap(({ notes }) => notes);
  const isCommon = (note: string) => allNotes.filter((other) => other === note).length > Math.max(1, plans.length / 2);
  const [takenIds, takenTables] = [new Set<string>(), new Set<string>()];
  const ids = new Map(picked.map((operation) => [operation, uniqueIn(takenIds, operation.node.id)]));
  const params = new Map<string, JsonObject[string]>();
  const nodes: NodeDocument[] = [];
  const pipes: PipeDocument[] = [];
  for (const { operation, node, notes, parent, params: own } of plans) {
    const id = ids.get(operation) ?? node.id;
    // Two operations may have other servers, or other examples for a parameter of one name.
    const names = new Map<string, string>();
    for (const [name, value] of Object.entries(own)) {
      const others = [...params].flatMap(([taken, held]) => (held === value ? [] : taken.toLowerCase()));
      const free = uniqueIn(new Set(others), name);
      names.set(name, free);
      params.set(free, value);
    }
    const renamed = (read: Reference) =>
      read.source === 'params' ? { ...read, attribute: names.get(read.attribute) ?? read.attribute } : read;
    const description = [node.description, ...notes.filter((note) => !isCommon(note))].filter(Boolean).join('\n');
    nodes.push({ ...rewriteNode(node, catalog, renamed), id, ...(description && { description }) });
    if (parent) pipes.push({ from: ids.get(parent) ?? '', to: id });
    if (!choices.database || catalog.of(node).role !== 'source') continue;
    const table = uniqueIn(takenTables, tableFor(operation.path));
    const load = uniqueIn(takenIds, `load_${table}`);
    nodes.push({ id: load, ...choices.database, table });
    pipes.push({ from: id, to: load });
  }
  const description = [...new Set(allNotes.filter(isCommon))].join('\n');
  return {
    penstock: MODEL_VERSION,
    ...(description && { description }),
    params: Object.fromEntries(params),
    nodes,
    pipes,
  };
}
