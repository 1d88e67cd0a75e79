import { plural } from '@penstock/model';
import { SquareDashedMousePointer } from 'lucide-react';
import { CommandButton } from '../commands/CommandButton.tsx';
import { COMMANDS } from '../commands/commands.ts';
import { TypedCredentials } from '../credentials/TypedCredentials.tsx';
import { resolvedNodes } from '../document/nodes.ts';
import { settledPipes } from '../document/pipes.ts';
import { selectedNode, useDocument } from '../document/store.ts';
import { Boundary, EmptyState } from '../ui/index.ts';
import { ModelInspector } from './ModelInspector.tsx';
import { NodeInspector } from './NodeInspector.tsx';
import { PipeInspector } from './PipeInspector.tsx';
import { SeveralInspector } from './SeveralInspector.tsx';
import './inspector.css';

function SeveralPipes({ count }: { count: number }) {
  const actions = <CommandButton command={COMMANDS.remove} text="Delete" variant="default" />;
  return <EmptyState icon={SquareDashedMousePointer} title={`${plural(count, 'pipe')} selected`} actions={actions} />;
}

/** The settings of what is selected, or else of the model. */
export function Inspector() {
  const state = useDocument();
  const { document, selection } = state;
  const node = selectedNode(state);
  const pipe =
    selection.pipes.length === 1 && selection.nodes.length === 0
      ? settledPipes(document)[selection.pipes[0] ?? -1]
      : undefined;
  const [first, ...others] = resolvedNodes(document).filter(({ id }) => selection.nodes.includes(id));
  const isSeveral = selection.nodes.length + selection.pipes.length > 1;
  // By its place and not its id, so that a node keeps its form, and the focus, through a rename.
  const key = node ? `node ${document.nodes.findIndex(({ id }) => id === node.id)}` : `pipe ${pipe?.index}`;
  return (
    <Boundary key={key}>
      {node ? (
        <NodeInspector node={node} />
      ) : pipe ? (
        <PipeInspector pipe={pipe} />
      ) : first ? (
        <SeveralInspector nodes={[first, ...others]} />
      ) : isSeveral ? (
        <SeveralPipes count={selection.pipes.length} />
      ) : (
        <ModelInspector />
      )}
      {(node || !(pipe || isSeveral)) && <TypedCredentials nodeId={node?.id} />}
    </Boundary>
  );
}
