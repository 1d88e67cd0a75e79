import type { NodeRuntime } from '@penstock/engine/runtime';
import { referencesOfField, templateFields } from '@penstock/model';
import { placeOfRequest } from './address.ts';
import { runHttpCollector } from './collect/pages.ts';
import { runHttpSensor } from './collect/sensor.ts';
import { runHttpExporter } from './export/http-exporter.ts';
import { identify } from './mark-identity.ts';
import type { HttpCollector, HttpExporter, HttpSensor } from './settings/nodes.ts';
import { inheritance } from './version-1.ts';

export const collector: NodeRuntime<HttpCollector> = {
  run: runHttpCollector,
  locate: placeOfRequest,
  identify,
  inheritance,
};

export const sensor: NodeRuntime<HttpSensor> = { run: runHttpSensor };

export const exporter: NodeRuntime<HttpExporter> = {
  run: runHttpExporter,
  locate: placeOfRequest,
  keys({ node, driving, run }) {
    const inUrl = templateFields(node, run.model.catalog)
      .filter(({ path: [part] }) => part === 'url' || part === 'query')
      .flatMap(referencesOfField)
      .flatMap(({ source, attribute }) => (source === driving?.pipe.name ? attribute : []));
    // Rows that are put at one URL are versions of one record.
    return node.method === 'PUT' ? { certain: inUrl } : node.method === 'PATCH' ? { likely: inUrl } : {};
  },
};
