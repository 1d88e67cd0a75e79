import {
  escapeTemplate,
  formatReference,
  headerNameProblem,
  headerValueProblem,
  InvalidError,
  ignoredReason,
  isCredential,
  isCredentialName,
  isJsonObject,
  JSON_ACCEPT,
  type Json,
  type JsonObject,
  type Method,
  type Pair,
  quoteList,
  shorten,
  USUAL_METHODS,
} from '@penstock/model';
import { READING_PATH } from '../http/conventions.ts';
import type { CollectorDocument, ExporterDocument } from '../http/settings/nodes.ts';
import { ApiDescription, hasType, isScalar, listOf, stringOf } from './openapi-document.ts';
import { bodyParameters, type Parameter, parameterOf } from './openapi-parameters.ts';
import { readingOf } from './openapi-reading.ts';

export interface ApiOperation {
  method: Method;
  path: string;
  summary: string;
  node: CollectorDocument | ExporterDocument;
  /** The model parameters that the node reads, with their defaults. */
  params: JsonObject;
  /** Of a list, the columns that the file describes, if any. Missing where the reply is one record. */
  columns: string[] | undefined;
  /** What is left for the modeller to do, in words. */
  notes: string[];
}

export interface ApiOperations {
  title: string;
  operations: ApiOperation[];
  notes: string[];
}

interface Described {
  method: Method;
  path: string;
  pathItem: JsonObject;
  operation: JsonObject;
}

export const BASE_URL = 'baseUrl';
const BATCH_ROWS = 100;

/** The model's parameter that stands for one of the API's. */
export const paramFor = (name: string): string =>
  name === BASE_URL ? `${name}_2` : name.replace(/[^\p{L}\p{N}_]+/gu, '_');

export const valuesNote = (params: JsonObject): string | false => {
  const empty = Object.keys(params).filter((name) => params[name] === '');
  return empty.length > 0 && `Give a value to: ${quoteList(empty)}.`;
};

export const NOTES = {
  host: `The file names no host. Set the parameter ${BASE_URL} to the API's whole URL.`,
  credentials: 'This operation needs credentials. Give the node a connection that holds them.',
};

/** The operations of an OpenAPI 3 or Swagger 2 file, each as a node. Nothing is fetched. */
export function openApiOperations(text: string): ApiOperations {
  const api = new ApiDescription(text);
  const operations = Object.entries(api.object(api.root.paths)).flatMap(([path, item]) => {
    const pathItem = path.startsWith('/') ? api.object(item) : {};
    return USUAL_METHODS.flatMap((method) => {
      const operation = pathItem[method.toLowerCase()];
      const hasRows = method !== 'HEAD' && method !== 'OPTIONS';
      return hasRows && isJsonObject(operation) ? [operationOf(api, { method, path, pathItem, operation })] : [];
    });
  });
  const notes = api.unresolved.size
    ? [`References that lead out of the file or nowhere were not followed: ${quoteList([...api.unresolved], 3)}.`]
    : [];
  if (operations.length === 0)
    throw new InvalidError(['The file describes no operation under "paths".', ...notes].join(' '));
  return { title: stringOf(api.object(api.root.info).title) || 'Untitled API', operations, notes };
}

function operationOf(api: ApiDescription, described: Described): ApiOperation {
  const { method, path, operation } = described;
  const parameters = parametersOf(api, described);
  const isCollector = method === 'GET' || (method === 'POST' && READING_PATH.test(path));
  const reply = replyOf(api, operation);
  const body = requestBodyOf(api, operation, parameters);
  const settable = [
    ...parameters.filter(({ place }) => place === 'query' || place === 'formData'),
    ...(method === 'POST' ? bodyParameters(api, body) : []),
  ];
  const { isList, columns, ...reading } = isCollector
    ? readingOf(api, { path, settable, ...reply })
    : { isList: false, columns: [] };
  const pagingParameter = reading.paging && 'param' in reading.paging ? reading.paging.param : undefined;

  const baseUrl = baseUrlOf(api, described);
  const params = new Map<string, Json>([[BASE_URL, baseUrl]]);
  const refer = (name: string, following = ''): string => {
    const attribute = paramFor(name);
    params.set(attribute, parameters.find((parameter) => parameter.name === name)?.sample ?? '');
    return formatReference({ source: 'params', attribute }, following);
  };
  const required = parameters.filter(({ required, name }) => required && name !== pagingParameter);
  const pairsIn = (wanted: string): Pair[] =>
    required
      .filter((parameter) => parameter.place === wanted && !isSecret(parameter))
      .map(({ name }) => ({ name: wanted === 'query' ? escapeTemplate(name) : name, value: refer(name) }));
  const target = path.replace(/\{([^{}]+)\}|\$/g, (matched, name: string | undefined, at: number) =>
    name ? refer(name, path.slice(at + matched.length)) : '$$',
  );
  const queryPairs = pairsIn('query');
  const summary = shorten(
    stringOf(operation.summary ?? operation.description)
      .trim()
      .split('\n')[0] ?? '',
    120,
  );
  const common = {
    id:
      (stringOf(operation.operationId) || `${method.toLowerCase()} ${path}`)
        .match(/[\p{L}\p{N}]+/gu)
        ?.join('_')
        .slice(0, 80) ?? 'operation',
    ...(summary && { description: summary }),
    url: `$params.${BASE_URL}${target}`,
    method,
    ...(queryPairs.length > 0 && { query: queryPairs }),
    headers: [{ name: 'Accept', value: escapeTemplate(reply.accept) }, ...pairsIn('header')],
  };
  const emptyBody = body.type.includes('urlencoded') ? { form: [] } : { json: {} };
  const node: ApiOperation['node'] = isCollector
    ? { type: 'http-collector', ...common, ...(method === 'POST' && { body: emptyBody }), ...reading }
    : { type: 'http-exporter', ...common, ...exportingOf(api, body) };

  const needsCredentials = listOf(operation.security ?? api.root.security).length > 0 || required.some(isSecret);
  const notes = [
    !/^https?:\/\//i.test(baseUrl) && NOTES.host,
    valuesNote(Object.fromEntries(params)),
    needsCredentials && NOTES.credentials,
    isCollector && method === 'POST' && 'Fill in the body, and set readOnly if this POST only reads.',
    reading.paging && 'Paging is taken from the description and has not been tried. Preview the node to check it.',
    isList &&
      !reading.paging &&
      "No paging was found in the description. If this list comes in pages, set paging from the API's documentation.",
  ].filter((note) => typeof note === 'string');
  return {
    method,
    path,
    summary,
    node,
    params: Object.fromEntries(params),
    columns: isList ? columns : undefined,
    notes,
  };
}

const isSecret = ({ name, place, sample }: Parameter): boolean =>
  (place === 'header' || place === 'query') &&
  (sample === undefined ? isCredentialName(name) : isCredential(name, String(sample)));

/** An operation's own parameter takes the place of its path's. */
function parametersOf(api: ApiDescription, { pathItem, operation }: Described): Parameter[] {
  const byKey = new Map<string, Parameter>();
  for (const listed of [...listOf(pathItem.parameters), ...listOf(operation.parameters)]) {
    const written = api.object(listed);
    const name = stringOf(written.name);
    const place = stringOf(written.in);
    const isUnusable =
      /^(?:accept|content-type)$/i.test(name) || headerNameProblem(name) || ignoredReason({ name, value: '' });
    if (!name || (place === 'header' && isUnusable)) continue;
    byKey.set(`${place} ${name}`, parameterOf(api, name, place, written));
  }
  return [...byKey.values()];
}

function baseUrlOf(api: ApiDescription, { pathItem, operation }: Described): string {
  const { root } = api;
  const schemes = listOf(operation.schemes ?? root.schemes);
  const scheme = schemes.includes('http') && !schemes.includes('https') ? 'http' : 'https';
  const server = api.object([operation, pathItem, root].flatMap(({ servers }) => listOf(servers))[0]);
  const url = root.swagger
    ? (root.host ? `//${stringOf(root.host)}` : '') + stringOf(root.basePath)
    : stringOf(server.url).replace(/\{([^{}]+)\}/g, (placeholder, name: string) => {
        const value = api.object(api.object(server.variables)[name]).default;
        return isScalar(value) ? String(value) : placeholder;
      });
  return url.replace(/^\/\//, `${scheme}://`).replace(/\/$/, '');
}

/** The type that Penstock reads or writes best. */
function bestType(types: string[]): string | undefined {
  const usable = types.filter((value) => !headerValueProblem({ name: '', value }));
  const preferred = [/^application\/json/, /\+json/, /json/, /csv/, /urlencoded/, /xml/];
  return preferred.flatMap((pattern) => usable.filter((type) => pattern.test(type)))[0];
}

function replyOf(api: ApiDescription, operation: JsonObject) {
  const responses = api.object(operation.responses);
  const response = api.object(responses[Object.keys(responses).find((status) => status.startsWith('2')) ?? 'default']);
  const content = api.object(response.content);
  const type = bestType([...Object.keys(content), ...listOf(operation.produces ?? api.root.produces).map(stringOf)]);
  const isJson = type === undefined || type.includes('json');
  return {
    accept: type ?? JSON_ACCEPT,
    reply: isJson ? api.schema(response.schema ?? api.object(content[type ?? '*/*']).schema) : {},
    replyHeaders: Object.keys(api.object(response.headers)),
  };
}

function requestBodyOf(api: ApiDescription, operation: JsonObject, parameters: Parameter[]) {
  if (parameters.some(({ place }) => place === 'formData')) return { type: 'urlencoded', schema: {} };
  const content = api.object(api.object(operation.requestBody).content);
  const type = bestType(Object.keys(content)) ?? '';
  const inBody = parameters.find(({ place }) => place === 'body');
  return { type, schema: inBody?.schema ?? api.schema(api.object(content[type]).schema) };
}

function exportingOf(
  api: ApiDescription,
  { type, schema }: { type: string; schema: JsonObject },
): Pick<ExporterDocument, 'format' | 'maxLength' | 'wrap'> {
  if (type.includes('urlencoded')) return { format: 'form' };
  if (/csv|ndjson|jsonl/.test(type)) return { format: type.includes('csv') ? 'csv' : 'jsonl', maxLength: BATCH_ROWS };
  const batch = ({ maxItems }: JsonObject): number =>
    typeof maxItems === 'number' && maxItems >= 2 ? Math.min(Math.floor(maxItems), BATCH_ROWS) : BATCH_ROWS;
  if (hasType(schema, 'array')) return { maxLength: batch(schema) };
  const [only, another] = api.properties(schema);
  if (!only?.[0] || another) return {};
  const [wrap, inner] = only;
  const isList = hasType(inner, 'array');
  if (api.properties(isList ? api.schema(inner.items) : inner).length === 0) return {};
  return isList ? { wrap, maxLength: batch(inner) } : { wrap };
}
