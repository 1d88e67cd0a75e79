import { type Fix, isJsonObject, type Json, type NodeDocument, stepInto, withValueAt } from '@penstock/model';
import { patched } from '../document/values.ts';

function withoutValueAt(target: Json, path: string): Json {
  const step = stepInto(target, path);
  if (!step || !isJsonObject(target)) return target;
  if (step.rest === undefined) return patched(target, { [path]: undefined });
  return { ...target, [path.slice(0, -step.rest.length - 1)]: withoutValueAt(step.child, step.rest) };
}

export const withFix = (node: NodeDocument, { set }: Fix): NodeDocument =>
  Object.entries(set).reduce(
    (fixed, [path, value]) => (value === null ? withoutValueAt(fixed, path) : withValueAt(fixed, path, value)),
    node as Json,
  ) as NodeDocument;
