import { findNode } from '../document/nodes.ts';
import { selectedNode, useDocument } from '../document/store.ts';
import { revealField, useNavigation } from '../navigation/navigation.ts';
import { run } from '../runs/starting.ts';
import { showTab } from '../runs/store.ts';
import { ask } from '../ui/index.ts';
import { type RunOption, reword, type Term } from '../wording/reword.ts';
import './messages.css';

/** A run's own report has the buttons that continue it. A full run asks by itself what it would repeat. */
async function offer(option: RunOption, label: string): Promise<void> {
  if (option === 'resume' || option === 'resend') return showTab('runs');
  if (option === 'full') return run({ mode: 'run', full: true });
  const message = 'The model runs from its start, so rows that were delivered before may be sent again.';
  if (await ask({ title: `${label}?`, message, action: label, danger: true })) run({ mode: 'run', restart: true });
}

interface MessageProps {
  text: string;
  /** The node whose settings it may name. */
  nodeId?: string | undefined;
  /** Inside a button or a dialog, from where no link can lead away. */
  inert?: boolean;
}

/** Any words of the server. A setting shows as its label and leads to its field, and an option as its button. */
export function Message({ text, nodeId, inert }: MessageProps) {
  const node = useDocument(({ document }) => findNode(document, nodeId));
  const follow = (term: Term) =>
    'option' in term ? offer(term.option, term.label) : revealField({ nodeId, path: term.path });
  return reword(text, node).map((part, place) => {
    if (typeof part === 'string') return part;
    const key = `${place} ${part.label}`;
    return inert ? (
      <b key={key} className="term">
        {part.label}
      </b>
    ) : (
      <button
        key={key}
        type="button"
        className="term nodrag"
        onClick={(event) => {
          // What holds the message may act on a click too, as a node does by being selected.
          event.preventDefault();
          event.stopPropagation();
          void follow(part);
        }}
      >
        {part.label}
      </button>
    );
  });
}

/** A field's help or problem, which speaks of the node that the inspector shows. */
export function FieldMessage({ text }: { text: string }) {
  const nodeId = useDocument((state) => selectedNode(state)?.id);
  const isInInspector = useNavigation(({ page }) => page === 'editor');
  return (
    <span>
      <Message text={text} nodeId={isInInspector ? nodeId : undefined} />
    </span>
  );
}
