import type { ConnectionDefinition } from '@penstock/model';
import type { ConnectionEntry } from '@penstock/model/api';
import { Archive, Database, Globe, type LucideIcon } from 'lucide-react';
import type { Draft } from './store.ts';

export const ICONS: Record<ConnectionDefinition['icon'], LucideIcon> = {
  globe: Globe,
  database: Database,
  bucket: Archive,
};

export const SOURCE_NAMES: Record<ConnectionEntry['source'], string> = {
  saved: 'saved',
  environment: 'environment',
  airflow: 'Airflow',
  'built-in': 'built in',
};

export const needsConsent = ({ auth }: Draft): boolean => Boolean(auth?.authorizeUrl);

/** The settings as a form starts with them. The server fills in empty lists, which a form leaves out. */
export function draftOf(entry: ConnectionEntry | undefined): Draft {
  const isEmpty = (value: unknown) => typeof value === 'object' && value !== null && Object.keys(value).length === 0;
  return Object.fromEntries(Object.entries(entry?.settings ?? {}).filter(([, value]) => !isEmpty(value)));
}
