import { fill, isJsonObject, type Json, type JsonObject, storesRows, writeOf } from '@penstock/model';
import { paramsOnly } from '../delivery/place.ts';
import type { NodeContext } from '../run/context.ts';

/** They change nothing, or are recorded as the write itself. */
const NOT_SETTINGS = ['id', 'label', 'description', 'position', 'mode', 'key'];

/** A writer's settings that a dry run leaves unused: it opens no store, and a sync that knows no row only creates. */
export function unusedSettings({ node, run }: NodeContext): JsonObject {
  const write = writeOf(node, run.model);
  const written = (run.snapshot.document.nodes.find(({ id }) => id === node.id) ?? {}) as JsonObject;
  const filled = (value: Json): Json => {
    if (typeof value === 'string') return fill(value, (reference) => String(paramsOnly(run)(reference)));
    if (Array.isArray(value)) return value.map(filled);
    return isJsonObject(value) ? fieldsOf(Object.entries(value)) : value;
  };
  const fieldsOf = (entries: [string, Json | undefined][]): JsonObject =>
    Object.fromEntries(entries.flatMap(([name, value]) => (value === undefined ? [] : [[name, filled(value)]])));

  if (write?.effect === 'sync')
    return fieldsOf([
      ['key', write.key],
      ['sync', written.sync],
    ]);
  if (!storesRows(run.model.catalog.of(node))) return {};
  const entries = Object.entries(written).filter(([name]) => !NOT_SETTINGS.includes(name));
  const target = entries.find(([name, value]) => (name === 'table' || name === 'path') && value === write?.target);
  return fieldsOf(entries.filter((entry) => entry !== target).sort(([a], [b]) => (a < b ? -1 : 1)));
}
