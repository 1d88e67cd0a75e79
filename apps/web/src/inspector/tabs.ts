import { catalog } from '@penstock/connectors';
import type { FieldTab } from '@penstock/model';
import { editableFields, specOf } from '../form/index.ts';

const LABELS: Record<FieldTab, string> = {
  settings: 'Settings',
  request: 'Request',
  headers: 'HTTP properties',
  response: 'Response',
  paging: 'Paging',
  sync: 'Sync',
  reliability: 'Reliability',
  description: 'Description',
};

/** What most people come for goes first. The rest keep the order of the spec. */
const FIRST = ['url', 'method', 'connection', 'path', 'maxLength', 'rootPath', 'format', 'layout', 'columns', 'carry'];
const rank = (name: string): number => (FIRST.includes(name) ? FIRST.indexOf(name) : FIRST.length);

export interface NodeTab {
  id: FieldTab;
  label: string;
  fields: string[];
}

/** A node type's tabs, which between them hold each of its settings. */
export function tabsOf(type: string): NodeTab[] {
  const { schema, requests: makesRequests } = catalog.of({ type });
  const fields = editableFields(specOf(schema)).sort(([a], [b]) => rank(a) - rank(b));
  // A node that makes no requests has few settings, and no "response" or "paging" to file them under.
  const tabOf = (tab: FieldTab = 'settings') => (makesRequests || tab === 'description' ? tab : 'settings');
  return (Object.keys(LABELS) as FieldTab[])
    .map((id) => ({
      id,
      label: LABELS[id],
      fields: fields.filter(([, { tab }]) => tabOf(tab) === id).map(([name]) => name),
    }))
    .filter((tab) => tab.fields.length > 0);
}
