import { ask, Button, Notice, toastError, When } from '../ui/index.ts';
import { openLeftDraft } from './library.ts';
import { dropLeftDraft, type LeftDraft, useLeftDrafts } from './slots.ts';

const MOST_SHOWN = 3;

const nameOf = ({ draft, model }: LeftDraft): string => draft?.document.name ?? model;

async function discard(left: LeftDraft): Promise<void> {
  const title = `Discard the unsaved edits of “${nameOf(left)}”?`;
  if (await ask({ title, message: 'They cannot be brought back.', action: 'Discard', danger: true }))
    dropLeftDraft(left);
}

function LeftDraftNotice({ left }: { left: LeftDraft }) {
  const { draft } = left;
  const actions = (
    <>
      {draft && (
        <Button size="small" onClick={() => openLeftDraft(left).catch(toastError)}>
          Open the edits
        </Button>
      )}
      <Button size="small" onClick={() => discard(left)}>
        Discard…
      </Button>
    </>
  );
  return (
    <Notice tone="warning" actions={actions}>
      <strong>This browser holds unsaved edits of “{nameOf(left)}”.</strong>{' '}
      {!draft && 'This release cannot read them. Upgrade Penstock to get them back.'}
      {draft && draft.at > 0 && (
        <>
          Last edited: <When at={new Date(draft.at).toISOString()} />
        </>
      )}
    </Notice>
  );
}

/** Edits from closed tabs, and of models that were left or deleted before they could be saved. */
export function LeftDrafts() {
  const all = useLeftDrafts(({ left }) => left);
  return all.slice(0, MOST_SHOWN).map((left) => <LeftDraftNotice key={left.slot} left={left} />);
}
