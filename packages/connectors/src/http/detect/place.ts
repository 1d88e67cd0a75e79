import type { CollectorDocument } from '../settings/nodes.ts';
import { bodyPath, nameOf } from './jsonata.ts';

export type RowSettings = Pick<
  CollectorDocument,
  'rootPath' | 'layout' | 'columnsPath' | 'keyColumn' | 'allowIncompleteLines' | 'filter'
>;

/** Where a document has its rows. */
export interface RowsPlace {
  /** Lead to the list, the map or the one record. */
  keys: string[];
  /** `groups`: several tables that become one. `unknown`: a listing without rows, which shows no place for them. */
  kind: 'list' | 'map' | 'record' | 'groups' | 'unknown';
  /** Each element holds its row under this key, as a GraphQL edge does. */
  wrapper?: string | undefined;
  /** What it takes to read rows that are not simply records there. */
  settings?: RowSettings | undefined;
}

export function rowSettings({ keys, kind, wrapper, settings }: RowsPlace): RowSettings {
  const steps = [...keys, ...(kind === 'map' || wrapper ? ['*'] : []), ...(wrapper ? [wrapper] : [])];
  return { rootPath: steps.join('.') || undefined, ...settings };
}

/** The same rows in JSONata, or a list that is as long. */
export function rowsExpression({ keys, kind, wrapper, settings }: RowsPlace): string {
  const path = bodyPath(keys);
  if (settings?.layout === 'columns') return `$lookup(${path}, $keys(${path})[0])`;
  if (settings?.layout === 'header-first') return `[2..$count(${path})]`;
  return `${path}${kind === 'map' ? '.*' : ''}${wrapper ? `.${nameOf(wrapper)}` : ''}`;
}

/** Whether parameters may be guessed for it: what a server counts in other replies is not their rows. */
export const isList = (place: RowsPlace | undefined): boolean =>
  place === undefined || place.kind === 'list' || place.kind === 'map';
