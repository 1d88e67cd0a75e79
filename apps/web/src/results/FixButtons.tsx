import type { Fix } from '@penstock/model';
import { Wrench } from 'lucide-react';
import { changeNodes } from '../document/nodes.ts';
import { edit } from '../document/store.ts';
import { preview } from '../runs/store.ts';
import { Button } from '../ui/index.ts';
import { withFix } from './fixes.ts';

function applyFix(nodeId: string, fix: Fix): void {
  edit((document) => changeNodes(document, (node) => (node.id === (fix.node ?? nodeId) ? withFix(node, fix) : node)), {
    nodes: [nodeId],
  });
  void preview(nodeId);
}

interface FixButtonsProps {
  nodeId: string;
  fixes: readonly Fix[] | undefined;
  size?: 'small';
}

/** A report's remedies. Each is one step of undo, and previews the node again. */
export function FixButtons({ nodeId, fixes = [], size }: FixButtonsProps) {
  return fixes.map((fix) => (
    <Button key={fix.label} size={size} icon={Wrench} title={fix.label} onClick={() => applyFix(nodeId, fix)}>
      <span className="truncate">{fix.label}</span>
    </Button>
  ));
}
