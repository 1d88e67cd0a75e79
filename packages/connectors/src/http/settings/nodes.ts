import {
  type DocumentOf,
  field,
  type NodeOf,
  pagedIncrementalField,
  readingFields,
  seconds,
  text,
  windowField,
} from '@penstock/model';
import * as z from 'zod';
import { exportingFields } from './exporting.ts';
import { pagingFields } from './paging.ts';
import { requestFields } from './request.ts';

const request = { tab: 'request' } as const;

export const collectorFields = {
  ...requestFields({ method: 'GET', concurrency: 4 }),
  ...readingFields,
  ...pagingFields,
  window: windowField,
  incremental: pagedIncrementalField,
};

export const sensorFields = {
  ...requestFields({ method: 'GET', concurrency: 4 }),
  ...readingFields,
  check: field(
    text.optional(),
    'Ready when',
    'JSONata over {status, headers, text, body}. Without it, any 2xx will do.',
    {
      ...request,
      widget: 'jsonata',
      placeholder: 'body.state = "done"',
    },
  ),
  retries: field(
    z.int().min(0).max(100).optional(),
    'Retries',
    'How often in a row a failed request is made again. By default until the sensor gives up.',
    { tab: 'reliability' },
  ),
  pokeIntervalSeconds: field(seconds.default(60), 'Interval', 'Seconds between two requests.', request),
  waitSeconds: field(seconds.default(3600), 'Give up after', 'Seconds to wait in all.', request),
  backoff: field(z.boolean().default(false), 'Back off', 'Doubles the interval each time.', request),
  softFail: field(
    z.boolean().default(false),
    'Soft fail',
    'On giving up, skips what follows instead of failing.',
    request,
  ),
};

export const exporterFields = { ...requestFields({ method: 'POST', concurrency: 1 }), ...exportingFields };

export type HttpCollector = NodeOf<'http-collector', typeof collectorFields>;
export type HttpSensor = NodeOf<'http-sensor', typeof sensorFields>;
export type HttpExporter = NodeOf<'http-exporter', typeof exporterFields>;
export type HttpNode = HttpCollector | HttpSensor | HttpExporter;

export type CollectorDocument = DocumentOf<'http-collector', typeof collectorFields>;
export type ExporterDocument = DocumentOf<'http-exporter', typeof exporterFields>;
