import { catalog } from '@penstock/connectors';
import {
  Background,
  MiniMap,
  type OnConnectEnd,
  Panel,
  ReactFlow,
  ReactFlowProvider,
  SelectionMode,
  useReactFlow,
} from '@xyflow/react';
import { ZoomIn, ZoomOut } from 'lucide-react';
import { type DragEvent, type MouseEvent, memo, useCallback, useState } from 'react';
import { CommandButton, menuItem } from '../commands/CommandButton.tsx';
import { COMMANDS, selectionCommands } from '../commands/commands.ts';
import { NODE_SIZE, type Point } from '../document/nodes.ts';
import { select, useDocument } from '../document/store.ts';
import { pick } from '../navigation/navigation.ts';
import { add, NODE_DRAG_TYPE, pointer, wire } from '../nodes/actions.ts';
import { NODE_KINDS } from '../nodes/kinds.ts';
import { StartBox } from '../start/StartBox.tsx';
import { IconButton, Menu } from '../ui/index.ts';
import { type FlowNode, NodeCard } from './NodeCard.tsx';
import { Outlines } from './Outlines.tsx';
import { useFlow } from './useFlow.ts';
import { FIT, MIN_ZOOM, useReveal } from './useReveal.ts';
import '@xyflow/react/base.css';
import './canvas.css';

const NODE_TYPES = { card: NodeCard };
const MULTI_SELECT_KEYS = ['Shift', 'Control', 'Meta'];
const MINIMAP_SIZE = { width: 104, height: 60 };
const HINTS = {
  'node.a11yDescription.default':
    'Enter selects it. Then Enter again edits it, C connects it, and the arrow keys move it.',
};

const centredAt = ({ x, y }: Point): Point => ({ x: x - NODE_SIZE.width / 2, y: y - NODE_SIZE.height / 2 });
const roleOf = ({ data }: FlowNode): string => `role-${catalog.of(data.node).role}`;

const Furniture = memo(function Furniture() {
  const flow = useReactFlow();
  const isEmpty = useDocument(({ document }) => document.nodes.length === 0);
  useReveal();
  return (
    <>
      <Background gap={20} size={1.2} />
      {isEmpty ? (
        <div className="canvas-start">
          <StartBox />
        </div>
      ) : (
        <>
          <Panel position="bottom-left" className="canvas-tools">
            <IconButton icon={ZoomOut} label="Zoom out" onClick={() => flow.zoomOut()} />
            <IconButton icon={ZoomIn} label="Zoom in" onClick={() => flow.zoomIn()} />
            <CommandButton command={COMMANDS.fit} />
            <CommandButton command={COMMANDS.tidy} />
          </Panel>
          <MiniMap
            pannable
            zoomable
            ariaLabel="Minimap"
            style={MINIMAP_SIZE}
            nodeClassName={roleOf}
            nodeBorderRadius={16}
          />
        </>
      )}
    </>
  );
});

function Flow() {
  const flow = useReactFlow();
  const { outlined, ...elements } = useFlow();
  const [fitsAtFirst] = useState(elements.nodes.length > 0);
  const [menuAt, setMenuAt] = useState<Point>();
  const placeOf = ({ clientX, clientY }: { clientX: number; clientY: number }) =>
    flow.screenToFlowPosition({ x: clientX, y: clientY });

  // A wire may be let go anywhere on a node. Let go on the empty canvas, it asks which node to add there.
  const onConnectEnd: OnConnectEnd = useCallback(
    (event, { fromNode, fromHandle, toNode }) => {
      const { clientX: x = 0, clientY: y = 0 } = ('changedTouches' in event ? event.changedTouches[0] : event) ?? {};
      const under = document.elementFromPoint(x, y);
      const other = under?.closest<HTMLElement>('.react-flow__node')?.dataset.id ?? toNode?.id;
      if (!fromNode || (other === fromNode.id && toNode?.id !== other)) return;
      const isForward = fromHandle?.type === 'source';
      if (other !== undefined) isForward ? wire(fromNode.id, other) : wire(other, fromNode.id);
      else if (isForward && under?.closest('.react-flow__pane')) {
        const position = flow.screenToFlowPosition({ x, y });
        pick({ for: 'node', from: fromNode.id, position: { ...centredAt(position), x: position.x } });
      }
    },
    [flow],
  );
  const onDrop = (event: DragEvent) => {
    const kind = NODE_KINDS.find(({ title }) => title === event.dataTransfer.getData(NODE_DRAG_TYPE));
    if (kind) add(kind, { position: centredAt(placeOf(event)) });
  };
  const onContextMenu = (event: MouseEvent) => {
    if (!(event.target instanceof Element) || event.target.closest('input, textarea')) return;
    event.preventDefault();
    const hit = event.target.closest('.react-flow__node, .react-flow__edge, .react-flow__nodesselection');
    const id = hit?.getAttribute('data-id');
    if (!hit) select({});
    else if (id && !hit.matches('.selected'))
      select(hit.matches('.react-flow__node') ? { nodes: [id] } : { pipes: [Number(id)] });
    setMenuAt({ x: event.clientX, y: event.clientY });
  };

  return (
    <>
      <ReactFlow
        {...elements}
        aria-label="Canvas"
        nodeTypes={NODE_TYPES}
        ariaLabelConfig={HINTS}
        fitView={fitsAtFirst}
        fitViewOptions={FIT}
        minZoom={MIN_ZOOM}
        maxZoom={1.75}
        deleteKeyCode={null}
        multiSelectionKeyCode={MULTI_SELECT_KEYS}
        selectionMode={SelectionMode.Partial}
        connectOnClick={false}
        zoomOnDoubleClick={false}
        attributionPosition="top-right"
        onConnectEnd={onConnectEnd}
        onNodeDoubleClick={COMMANDS.rename.run}
        onContextMenu={onContextMenu}
        onDragOver={(event) => event.dataTransfer.types.includes(NODE_DRAG_TYPE) && event.preventDefault()}
        onDrop={onDrop}
        onPointerMove={(event) => {
          if (event.buttons === 0) pointer.position = centredAt(placeOf(event));
        }}
        onPointerLeave={() => {
          pointer.position = undefined;
        }}
      >
        <Furniture />
        {outlined.size > 0 && <Outlines places={outlined.values()} />}
      </ReactFlow>
      {menuAt && <CanvasMenu at={menuAt} onClose={() => setMenuAt(undefined)} />}
    </>
  );
}

function CanvasMenu({ at, onClose }: { at: Point; onClose(): void }) {
  const onSelection = selectionCommands();
  const commands = onSelection.length
    ? onSelection
    : [COMMANDS.addNode, COMMANDS.fromUrl, COMMANDS.selectAll, COMMANDS.tidy];
  const anchor = (
    <button type="button" className="canvas-menu-anchor" aria-label="Canvas menu" style={{ left: at.x, top: at.y }} />
  );
  return <Menu open onOpenChange={onClose} trigger={anchor} items={commands.map(menuItem)} />;
}

export function Canvas() {
  return (
    <div className="canvas">
      <ReactFlowProvider>
        <Flow />
      </ReactFlowProvider>
    </div>
  );
}
