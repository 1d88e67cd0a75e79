import path from 'node:path';
import { openClient, requireType } from '@penstock/engine/runtime';
import { HttpClient, Secrets, stateInMemory } from '@penstock/http';
import {
  type ConnectionDocument,
  canonicalJson,
  connectionVariable,
  InvalidError,
  isNamed,
  MODEL_VERSION,
  type ModelDocument,
  PenstockError,
  parseJson,
  requireValidModel,
  shorten,
  stringifyJson,
} from '@penstock/model';
import { ConnectionStore, checkConnection, withLock } from '@penstock/workspace';
import { catalog } from '../../catalog.ts';
import { collectorFrom, isCurl, mapTexts, type PastedRequest, parsePaste } from '../../importers/curl.ts';
import type { CollectorDocument } from '../settings/nodes.ts';
import { separateCredentials, withSecretReferences } from './credentials.ts';
import { examine, PAGE_VALUE_MARK } from './examine.ts';
import { type Detection, type Finding, sure, unsure } from './finding.ts';
import { withoutParameter } from './parameters.ts';
import { MOST_REQUESTS } from './probe-client.ts';
import { withTools } from './tools.ts';

export interface DetectOptions {
  workspace: string;
  /** A URL or a curl command; with a connection, also a path under its base URL. */
  input: string;
  connection?: string | undefined;
  signal?: AbortSignal | undefined;
}

/** Probes a source, and gives a model whose collector `source` gets all of its rows. */
export async function detect(options: DetectOptions): Promise<Detection> {
  const secrets = new Secrets();
  try {
    const detection = await detectWith(options, secrets);
    const masked = ({ text, evidence, ...rest }: Finding): Finding => ({
      ...rest,
      text: secrets.redact(text),
      evidence: secrets.redact(evidence),
    });
    return { ...detection, findings: detection.findings.map(masked) };
  } catch (error) {
    if (error instanceof PenstockError) error.message = secrets.redact(error.message);
    throw error;
  }
}

const PASTED = 'The pasted request';

async function detectWith(
  { workspace, input, connection: named, signal }: DetectOptions,
  secrets: Secrets,
): Promise<Detection> {
  const given = named === undefined ? undefined : await openClient(catalog, workspace, named, secrets);
  requireType(catalog, named, given?.connection, 'http');
  const pasted = readable(parsePaste(given && !isCurl(input) ? given.client.resolveUrl(input.trim()) : input));
  given?.client.resolveUrl(pasted.url);
  const { request: bare, connection: own, places, parameters, inBody } = separateCredentials(pasted);
  const request = given ? parameters.reduce(withoutParameter, bare) : bare;
  const settings = own && checkConnection(own, PASTED, catalog);
  const ownClient = new HttpClient({
    connection: settings && { name: 'pasted', settings, state: stateInMemory() },
    secrets,
  });
  if (given && inBody) {
    throw new InvalidError(
      `The pasted body has credentials of its own. Remove them, or detect without connection "${named}".`,
    );
  }
  const accept = given?.connection?.headers.find((header) => header.enabled && isNamed(header, 'accept'))?.value;
  const access = { parameters: parameters.slice(0, 1), hasConnection: Boolean(given ?? own), accept };
  const examined = await withTools(
    given?.client ?? ownClient,
    { signal, mostRequests: MOST_REQUESTS },
    async (tools) => ({
      ...(await examine(tools, request, access)),
      requests: tools.probeClient.requests,
    }),
  );

  const saved = own && !given ? await saveConnection(workspace, own) : undefined;
  const connection = named ?? saved;
  const url =
    connection === undefined
      ? examined.request.url
      : under(given?.connection?.url ?? own?.url ?? '', examined.request.url);
  const node = withSecretReferences(
    withPageValue(collectorFrom({ ...examined.request, url }, 'source')),
    saved ? own?.secrets : {},
  );
  const findings = [
    ...pasted.notes.map((note) => sure('headers', note, 'From the pasted command.')),
    ...examined.findings,
  ];
  const found = `Pasted: ${places.join(', ')}.`;
  if (saved)
    findings.push(
      sure('connection', `The credentials are in the saved connection "${saved}", not in the model.`, found),
    );
  else if (own)
    findings.push(unsure('connection', `Connection "${named}" is used in place of the pasted credentials.`, found));
  const document = modelOf(nameOf(pasted.url), { ...node, connection, ...examined.settings });
  return { document, findings, ...(saved && { savedConnection: saved }), requests: examined.requests };
}

function withPageValue(node: CollectorDocument): CollectorDocument {
  return mapTexts(node, (text) => text.replace(PAGE_VALUE_MARK, () => '$page.value'));
}

function readable(pasted: PastedRequest): PastedRequest {
  if (pasted.method !== 'DELETE') return pasted.method === 'HEAD' ? { ...pasted, method: 'GET' } : pasted;
  throw new InvalidError(
    'A DELETE is no source of rows, so it was not sent. Paste a request that reads, or add an HTTP exporter.',
  );
}

/** Under the host's name, or the first number after it that is free. The same credentials are saved only once. */
function saveConnection(workspace: string, connection: ConnectionDocument): Promise<string> {
  const store = new ConnectionStore(workspace, catalog);
  const host =
    new URL(connection.url).hostname
      .replace(/[^a-z\d]+/g, '-')
      .replace(/^-|-$/g, '')
      .slice(0, 56) || 'api';
  const wanted = canonicalJson(checkConnection(connection, PASTED, catalog));
  return withLock(path.join(workspace, 'connections', 'naming.lock'), async () => {
    const taken = new Map((await store.list()).map((summary) => [connectionVariable(summary.name), summary]));
    for (let number = 1; ; number++) {
      const name = number === 1 ? host : `${host}-${number}`;
      const other = taken.get(connectionVariable(name));
      if (!other) return store.save(name, connection).then(() => name);
      if (other.source === 'saved' && !other.problem && canonicalJson(await store.get(other.name)) === wanted)
        return other.name;
    }
  });
}

/** As a path under the base URL where it is one, so that the node follows when the connection moves. */
function under(base: string, url: string): string {
  const start = base.replace(/\/+$/, '');
  return url.startsWith(`${start}/`) && !url.startsWith(`${start}//`) ? url.slice(start.length) : url;
}

function nameOf(url: string): string {
  const { hostname, pathname } = new URL(url);
  const step = pathname.split('/').findLast((other) => /^[a-z][a-z_-]{2,30}(?:\.\w+)?$/i.test(other));
  return shorten(step ? `${step} from ${hostname}` : hostname, 80);
}

function modelOf(name: string, node: CollectorDocument): ModelDocument {
  // Through JSON, to lose the settings that are undefined.
  const document = parseJson(stringifyJson({ penstock: MODEL_VERSION, name, nodes: [node], pipes: [] }));
  requireValidModel(document, catalog);
  return document as unknown as ModelDocument;
}
