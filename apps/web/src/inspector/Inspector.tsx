import { plural } from '@penstock/model';
import { SquareDashedMousePointer } from 'lucide-react';
import { CommandButton } from '../commands/CommandButton.tsx';
import { COMMANDS } from '../commands/commands.ts';
import { TypedCredentials } from '../credentials/TypedCredentials.tsx';
import { settledPipes } from '../document/pipes.ts';
import { selectedNode, useDocument } from '../document/store.ts';
import { Boundary, EmptyState, Keys } from '../ui/index.ts';
import { ModelInspector } from './ModelInspector.tsx';
import { NodeInspector } from './NodeInspector.tsx';
import { PipeInspector } from './PipeInspector.tsx';
import './inspector.css';

function Several({ nodes, pipes }: { nodes: number; pipes: number }) {
  const actions = (
    <>
      {nodes > 0 && <CommandButton command={COMMANDS.duplicate} text="Duplicate" variant="default" />}
      <CommandButton command={COMMANDS.remove} text="Delete" variant="default" />
    </>
  );
  return (
    <EmptyState
      icon={SquareDashedMousePointer}
      title={`${nodes ? plural(nodes, 'node') : plural(pipes, 'pipe')} selected`}
      actions={actions}
    >
      {nodes > 0 && (
        <>
          Drag them together, or copy them with <Keys shortcut="Ctrl+C" /> and paste them into any model.
        </>
      )}
    </EmptyState>
  );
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
  const isSeveral = selection.nodes.length + selection.pipes.length > 1;
  // By its place and not its id, so that a node keeps its form, and the focus, through a rename.
  const key = node ? `node ${document.nodes.indexOf(node)}` : `pipe ${pipe?.index}`;
  return (
    <Boundary key={key}>
      {node ? (
        <NodeInspector node={node} />
      ) : pipe ? (
        <PipeInspector pipe={pipe} />
      ) : isSeveral ? (
        <Several nodes={selection.nodes.length} pipes={selection.pipes.length} />
      ) : (
        <ModelInspector />
      )}
      {(node || !(pipe || isSeveral)) && <TypedCredentials nodeId={node?.id} />}
    </Boundary>
  );
}
