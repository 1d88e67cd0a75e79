import { type Catalog, hasSetting, type NodeDefinition } from '@penstock/model';

/** It needs no server, and nearly every tool opens it. */
export const DEFAULT_DATABASE = 'sqlite-exporter';

/** The types of node that load a table of a database. */
export const databaseExporters = ({ definitions }: Catalog): NodeDefinition[] =>
  definitions.filter((definition) => definition.role === 'destination' && hasSetting(definition, 'table'));
