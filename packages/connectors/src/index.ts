// All of this runs in the browser too. What needs Node is in node.ts.
export { authSchemeOf } from '@penstock/http/definition';
export { catalog } from './catalog.ts';
export { DEFAULT_DATABASE, databaseExporters } from './database/choices.ts';
export { fillUrl } from './http/requests/url.ts';
export type { CollectorDocument } from './http/settings/nodes.ts';
export * from './shape/browser.ts';
export { shape } from './shape/definition.ts';
export { sql } from './sql/definition.ts';
