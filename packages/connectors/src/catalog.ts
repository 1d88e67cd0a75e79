import { Catalog } from '@penstock/model';
import { fileCollector, fileExporter } from './file/definition.ts';
import { httpCollector, httpExporter, httpSensor } from './http/definition.ts';
import { postgresCollector, postgresExporter } from './postgres/definition.ts';
import { sql } from './sql/definition.ts';
import { table } from './table/definition.ts';

/** Every type of node, in the order of the palette and the node reference. */
export const catalog = new Catalog([
  httpCollector,
  httpSensor,
  table,
  fileCollector,
  postgresCollector,
  sql,
  httpExporter,
  fileExporter,
  postgresExporter,
]);
