import { downstreamOf } from '@penstock/model';
import { Plus } from 'lucide-react';
import { settledPipes } from '../document/pipes.ts';
import { useDocument } from '../document/store.ts';
import { revealField } from '../navigation/navigation.ts';
import { wire } from '../nodes/actions.ts';
import { titleOf } from '../nodes/looks.tsx';
import type { Input } from '../references/inputs.ts';
import { Button, Menu, Tooltip } from '../ui/index.ts';

/** The pipes that enter a node: each leads to its settings, and one can be added without the mouse. */
export function InputsLine({ nodeId, inputs }: { nodeId: string; inputs: Input[] }) {
  const document = useDocument((state) => state.document);
  const entering = settledPipes(document).filter(({ to }) => to === nodeId);
  const barred = new Set([nodeId, ...downstreamOf(nodeId, document.pipes ?? []), ...entering.map(({ from }) => from)]);
  const sources = document.nodes.filter(({ id }) => !barred.has(id));
  const unknown = inputs.find(({ columns }) => !columns);
  if (entering.length + sources.length === 0) return null;
  return (
    <div className="inputs-line">
      {entering.map(({ index, kind, name, from }) => (
        <button
          type="button"
          key={index}
          className="input-chip"
          data-kind={kind}
          onClick={() => revealField({ pipeIndex: index, path: [] })}
        >
          {kind !== 'after' && <code>{name}</code>}
          <span className="muted truncate">
            {kind === 'after' ? `after ${from}` : name === from ? kind : `${kind} from ${from}`}
          </span>
        </button>
      ))}
      {sources.length > 0 && (
        <Menu
          trigger={
            <Button variant="ghost" size="small" icon={Plus}>
              Add input
            </Button>
          }
          items={sources.map((source) => ({ label: titleOf(source), onSelect: () => wire(source.id, nodeId) }))}
        />
      )}
      {unknown !== undefined && (
        <Tooltip text={`Previews ${unknown.pipe.from}, so that $ can offer its columns`}>
          <Button variant="ghost" size="small" className="inputs-load" onClick={unknown.load}>
            Load columns
          </Button>
        </Tooltip>
      )}
    </div>
  );
}
