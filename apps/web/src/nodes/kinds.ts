import { catalog } from '@penstock/connectors';
import type { NodeRole, Preset } from '@penstock/model';

export type NodeKind = Preset & { type: string; role: NodeRole };

/** What can be added to a model: each type of node, or in its place its presets. */
export const NODE_KINDS: NodeKind[] = catalog.definitions.flatMap(
  ({ type, role, title, description, starter, presets }) =>
    (presets ?? [{ title, description, starter }]).map((preset) => ({ ...preset, type, role })),
);
