import { catalog } from '@penstock/connectors';
import type { IconName, NodeDocument } from '@penstock/model';
import {
  CloudDownload,
  Database,
  DatabaseZap,
  FileInput,
  FileOutput,
  ListChecks,
  type LucideIcon,
  Radar,
  Send,
  SquareFunction,
  Table2,
} from 'lucide-react';
import { stepIcon } from './stepIcons.ts';

const ICONS: Record<IconName, LucideIcon> = {
  download: CloudDownload,
  radar: Radar,
  send: Send,
  table: Table2,
  steps: ListChecks,
  function: SquareFunction,
  'file-in': FileInput,
  'file-out': FileOutput,
  'database-in': Database,
  'database-out': DatabaseZap,
};

/** A node of one step looks like that step. */
export function NodeIcon({ type, settings }: { type: string; settings?: { [setting: string]: unknown } }) {
  const { icon, role } = catalog.of({ type });
  const [only, other] = Array.isArray(settings?.steps) ? settings.steps : [];
  const Icon = (!other && stepIcon(only?.step)) || ICONS[icon];
  return (
    <span className="node-icon" data-role={role}>
      <Icon aria-hidden />
    </span>
  );
}

export const titleOf = ({ id, label }: NodeDocument): string => (typeof label === 'string' && label ? label : id);
