import { httpConnection } from '@penstock/http/definition';
import { Catalog } from '@penstock/model';
import { duckdb } from './duckdb/definition.ts';
import { fileCollector, fileExporter } from './file/definition.ts';
import { httpCollector, httpExporter, httpSensor } from './http/definition.ts';
import { mysql, mysqlConnection } from './mysql/definition.ts';
import { postgresConnection } from './postgres/connection.ts';
import { postgres } from './postgres/definition.ts';
import { s3Connection } from './s3/connection.ts';
import { shape } from './shape/definition.ts';
import { sql } from './sql/definition.ts';
import { sqlite } from './sqlite/definition.ts';
import { table } from './table/definition.ts';

/** Every type of node, in the order of the palette and the node reference. */
const nodes = [
  httpCollector,
  httpSensor,
  table,
  fileCollector,
  postgres.collector,
  mysql.collector,
  sqlite.collector,
  duckdb.collector,
  shape,
  sql,
  httpExporter,
  fileExporter,
  postgres.exporter,
  mysql.exporter,
  sqlite.exporter,
  duckdb.exporter,
];

/** Every type of connection, in the order of the Connections page. Its test is in connections.ts. */
const connections = [httpConnection, postgresConnection, mysqlConnection, s3Connection];

export const catalog = new Catalog(nodes, connections);
