import { Check, CloudOff } from 'lucide-react';
import { useIsOffline } from '../api/events.ts';
import { differences } from '../document/shape.ts';
import { useSlips } from '../document/slips.ts';
import { useDocument } from '../document/store.ts';
import { Badge, Button, Notice, toastError } from '../ui/index.ts';
import { LeftDrafts } from './LeftDrafts.tsx';
import { closeModel, copyModel, saveAgain } from './library.ts';
import { OfflineNotice } from './OfflineNotice.tsx';
import { SlipNotices } from './SlipNotices.tsx';
import { type Obstacle, resolveConflict, useSaving } from './saving.ts';

function useIsSaved(): boolean {
  const stored = useSaving((state) => state.stored?.document);
  return useDocument(({ document }) => document === stored);
}

export function SaveStatus() {
  const isSaved = useIsSaved();
  const hasSlips = useSlips(({ slips }) => slips.length > 0);
  const isBlocked = useSaving(({ obstacle }) => obstacle !== undefined) || hasSlips;
  const isOffline = useIsOffline();
  return (
    <output className="save-status small muted" aria-label="Save status">
      {isBlocked || isOffline ? (
        <Badge tone="warning">
          <CloudOff aria-hidden />
          {isSaved && !isBlocked ? 'Offline' : 'Not saved'}
        </Badge>
      ) : (
        <>
          {isSaved && <Check aria-hidden />}
          {isSaved ? 'Saved' : 'Saving…'}
        </>
      )}
    </output>
  );
}

const MOST_DIFFERENCES = 6;

function Conflict({ other }: Extract<Obstacle, { kind: 'conflict' }>) {
  const found = differences(
    useDocument(({ document }) => document),
    other.document,
  );
  const actions = (
    <>
      <Button size="small" onClick={() => resolveConflict('other')}>
        Use the other version
      </Button>
      <Button size="small" onClick={() => resolveConflict('mine')}>
        Keep mine
      </Button>
      <Button size="small" onClick={() => copyModel({ discard: true }).catch(toastError)}>
        Save mine as a copy
      </Button>
    </>
  );
  return (
    <Notice tone="danger" actions={actions}>
      <strong>This model was changed in another tab or on disk while you edited it.</strong> The two versions differ in:{' '}
      {found.slice(0, MOST_DIFFERENCES).join('; ')}
      {found.length > MOST_DIFFERENCES && ` and ${found.length - MOST_DIFFERENCES} more`}.
    </Notice>
  );
}

function Deleted() {
  const actions = (
    <>
      <Button size="small" onClick={() => saveAgain().catch(toastError)}>
        Save it again
      </Button>
      <Button size="small" onClick={() => closeModel().catch(toastError)}>
        Close it
      </Button>
    </>
  );
  return (
    <Notice tone="danger" actions={actions}>
      <strong>This model was deleted in another tab or on disk.</strong>
    </Notice>
  );
}

/** Says why the model is not saved, and offers the ways out. */
function ObstacleNotice() {
  const { obstacle, draftKept } = useSaving();
  if (!obstacle) return <OfflineNotice />;
  if (obstacle.kind === 'conflict') return <Conflict {...obstacle} />;
  if (obstacle.kind === 'deleted') return <Deleted />;
  return (
    <Notice tone={draftKept ? 'warning' : 'danger'}>
      <strong>
        {obstacle.kind === 'offline' && 'The server does not answer.'}
        {obstacle.kind === 'signed-out' && 'You are signed out. Open the URL that the server printed.'}
        {obstacle.kind === 'failed' && obstacle.message}
      </strong>{' '}
      {draftKept
        ? 'Your edits are kept in this browser, and are saved as soon as they can be.'
        : 'The browser has no room for your edits. Keep this tab open, or export the model.'}
    </Notice>
  );
}

/** All that is not saved, and what can be done about it. */
export function SaveBanner() {
  return (
    <>
      <ObstacleNotice />
      <SlipNotices />
      <LeftDrafts />
    </>
  );
}
