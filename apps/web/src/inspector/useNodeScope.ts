import { catalog } from '@penstock/connectors';
import type { NodeDocument } from '@penstock/model';
import { type FieldPath, templateFields } from '@penstock/model';
import { placed } from '../document/layout.ts';
import { resolvedNodes } from '../document/nodes.ts';
import { connect, enteringPipes, refusalOf } from '../document/pipes.ts';
import { currentDocument, edit } from '../document/store.ts';
import type { ReferenceScope } from '../form/context.ts';
import { useRunningDocument } from '../navigation/environment.ts';
import { type Input, scopeOf } from '../references/scope.ts';
import { startsWith } from '../schema/spec.ts';
import { toast } from '../ui/index.ts';
import { useConnection } from './fields/ConnectionField.tsx';

/** The name of the pipe between two nodes, which is added if there is none. */
function pipeBetween(from: string, to: string): string | undefined {
  const nameNow = () => enteringPipes(currentDocument(), to).find((pipe) => pipe.from === from)?.name;
  if (nameNow() !== undefined) return nameNow();
  const refusal =
    from === to
      ? 'A node cannot read its own columns. Drop it into a node that comes after it.'
      : refusalOf(currentDocument(), from, to);
  if (!refusal) edit((document) => connect(placed(document), from, to));
  toast(refusal ?? `Added a pipe from ${from}, to bring that column here.`, { tone: refusal ? 'warning' : 'neutral' });
  return nameNow();
}

export function useNodeScope(node: NodeDocument, inputs: Input[]): ReferenceScope {
  const document = useRunningDocument();
  const settings = useConnection(node)?.settings;
  const definition = catalog.of(node);
  const sources = {
    // In SQL a pipe is a table, and no reference reads it.
    inputs: definition.inputs.asTables ? [] : inputs,
    params: document.params ?? {},
    secrets: settings && Object.keys(settings.secrets ?? {}),
    marks: resolvedNodes(document)
      .filter((other) => other.incremental)
      .map(({ id }) => id),
    isOptional: (path: FieldPath) =>
      templateFields(node, catalog).some((field) => field.isOptional && startsWith(field.path, path)),
    atRunTime: definition.ownSources?.(node).filter(({ isSet }) => isSet) ?? [],
  };
  return scopeOf(sources, (from) => pipeBetween(from, node.id));
}
