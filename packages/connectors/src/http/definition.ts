import { defineNode, isJsonObject, JSON_ACCEPT, maskUrl, type NodeDocument, type Write } from '@penstock/model';
import { carriedColumn, checkCarry } from '../reading/carry.ts';
import { checkExporter, checkSync } from './checks/exporter.ts';
import { checkPaging } from './checks/paging.ts';
import { checkRequest } from './checks/request.ts';
import { collectorFields, exporterFields, type HttpNode, sensorFields } from './settings/nodes.ts';
import { isIdempotentAcrossRuns, isReadOnly } from './settings/request.ts';

const acceptJson = { headers: [{ name: 'Accept', value: JSON_ACCEPT }] };

const requestLine =
  (usualMethod: string) =>
  (node: NodeDocument): string | undefined => {
    const url = maskUrl(String(node.url ?? '')).replace(/^https?:\/\//, '');
    const path = /\/[^?#]+/.exec(url.replace(/^(?![/$]|[^/]*[.:])/, '/'))?.[0];
    if (!url && !node.connection) return undefined;
    return `${node.method ?? usualMethod} ${(!url.startsWith('$') && path) || url || node.connection}`;
  };

const requesting = {
  inputs: { push: 'optional', lookup: true },
  requests: (node: HttpNode) => ({ isReadOnly: isReadOnly(node) }),
} as const;

const writeOf = (node: HttpNode): Write => ({
  target: node.url,
  effect: isIdempotentAcrossRuns(node) ? 'upsert' : 'append',
});

export const httpCollector = defineNode({
  ...requesting,
  type: 'http-collector',
  title: 'HTTP Collector',
  description: 'Collects the rows of an API or file URL, page by page.',
  role: 'source',
  icon: 'download',
  fields: collectorFields,
  starter: { id: 'collector', ...acceptJson },
  reads: 'server',
  summary: requestLine('GET'),
  ownSources: ({ paging, window }) => [
    {
      source: 'page',
      attribute: 'value',
      detail: 'the page number, offset or cursor',
      isOnlyAttribute: true,
      isSet: isJsonObject(paging) && paging.in === 'template',
      remedy: 'For the page, write $page.value and set paging.in to template.',
    },
    ...['start', 'end'].map((attribute) => ({
      source: 'window',
      attribute,
      detail: `the ${attribute} of the time window`,
      isOnlyAttribute: true,
      isSet: window !== undefined,
      remedy: 'For a time window, set window and write $window.start or $window.end.',
    })),
  ],
  check(node, model, report) {
    checkRequest(node, report);
    checkCarry(node, model, report);
    if (node.incremental && node.limit !== undefined) {
      report(
        ['incremental'],
        'incremental cannot go with limit: the mark would move past rows that were never kept. Remove one.',
      );
    }
    const typed = node.incremental?.newestFirst && node.columns?.[node.incremental.field];
    if (typeof typed === 'object' && typed.format !== undefined) {
      report(
        ['incremental', 'newestFirst'],
        'newestFirst compares the field as the server sends it, so it needs ISO times or numbers. Remove it, or send the mark with incremental.param.',
      );
    }
    checkPaging(node, model, report);
  },
  writes: (node) => (isReadOnly(node) ? undefined : writeOf(node)),
  inputColumn: carriedColumn,
});

export const httpSensor = defineNode({
  ...requesting,
  type: 'http-sensor',
  title: 'HTTP Sensor',
  description: 'Asks again and again until a check holds.',
  role: 'source',
  icon: 'radar',
  fields: sensorFields,
  starter: { id: 'sensor', ...acceptJson },
  waits: true,
  reads: 'server',
  summary: requestLine('GET'),
  check(node, model, report) {
    checkRequest(node, report);
    checkCarry(node, model, report);
  },
  inputColumn: carriedColumn,
});

export const httpExporter = defineNode({
  ...requesting,
  type: 'http-exporter',
  title: 'HTTP Exporter',
  description: 'Sends rows to an API, one by one or in batches.',
  role: 'destination',
  icon: 'send',
  fields: exporterFields,
  starter: { id: 'exporter' },
  summary: requestLine('POST'),
  ownSources: () => [
    { source: 'remote', attribute: 'id', detail: 'from the reply that created the row', within: 'sync', isSet: true },
  ],
  check(node, model, report) {
    checkRequest(node, report);
    checkExporter(node, report);
    checkSync(node, model, report);
  },
  writes: (node) => (node.sync ? { target: node.url, effect: 'sync', key: node.key } : writeOf(node)),
});
