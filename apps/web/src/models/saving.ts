import { hashJson, type ModelDocument, messageOf, PenstockError } from '@penstock/model';
import type { StoredModel } from '@penstock/model/api';
import { create } from 'zustand';
import { api, reasonOf } from '../api/client.ts';
import { followModel } from '../api/events.ts';
import { refresh } from '../api/queries.ts';
import { mergeChange } from '../document/merge.ts';
import { errorsOf, isDrawable, isSame } from '../document/shape.ts';
import { useSlips } from '../document/slips.ts';
import {
  currentDocument,
  edit,
  emptyDocument,
  endGesture,
  followDocument,
  openDocument,
  useDocument,
} from '../document/store.ts';
import { toast } from '../ui/index.ts';
import type { Draft } from './drafts.ts';
import {
  dropLeftDraft,
  isOwnSlot,
  keepDraft,
  type LeftDraft,
  lookForDrafts,
  openSlot,
  storeAllDrafts,
} from './slots.ts';

/** Why the open model cannot be saved just now. */
export type Obstacle =
  | { kind: 'conflict'; other: StoredModel }
  | { kind: 'deleted' | 'offline' | 'signed-out' }
  | { kind: 'failed'; message: string };

interface SavingState {
  /** The open model as the server has it. It is saved while the editor's document is this very one. */
  stored: StoredModel | undefined;
  obstacle: Obstacle | undefined;
  /** The browser has a copy of the edits that are not saved. */
  draftKept: boolean;
}

const PAUSE_MILLISECONDS = 400;
const RETRY_MILLISECONDS = 2000;

export const useSaving = create<SavingState>(() => ({ stored: undefined, obstacle: undefined, draftKept: true }));

let timer: number | undefined;
/** The hash of a version that was sent and not answered, which the server may have saved. */
let unanswered: string | undefined;
/** The revision that this tab wrote last. */
let written: string | undefined;
let editedAt = 0;
let stopFollowing: (() => void) | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** Exchanges about the open model go one at a time, so that each starts from the revision that the last one gave. */
function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const done = queue.then(work);
  queue = done.catch(() => undefined);
  return done;
}

function isUnsaved(): boolean {
  const { stored } = useSaving.getState();
  return stored !== undefined && (stored.document !== currentDocument() || unanswered !== undefined);
}

function storeDraft(): void {
  const { stored } = useSaving.getState();
  if (!stored) return;
  const [isEdited, { slips }] = [isUnsaved(), useSlips.getState()];
  const draft = {
    revision: stored.revision,
    sent: unanswered,
    isEdited,
    at: editedAt,
    slips,
    document: currentDocument(),
  };
  useSaving.setState({ draftKept: keepDraft(isEdited || slips.length > 0 ? draft : undefined) });
}

function saveSoon(milliseconds = PAUSE_MILLISECONDS): void {
  clearTimeout(timer);
  timer = window.setTimeout(flushSave, milliseconds);
}

function noteFailure(error: unknown): void {
  const reason = reasonOf(error);
  const kind =
    reason === 'not-found'
      ? 'deleted'
      : reason === 'unauthorized'
        ? 'signed-out'
        : reason === 'offline'
          ? reason
          : undefined;
  useSaving.setState({ obstacle: kind ? { kind } : { kind: 'failed', message: messageOf(error) } });
  if (kind !== 'deleted') saveSoon(RETRY_MILLISECONDS);
}

/** Goes on from a version of the server's that the user chose, in a step that can be undone. */
function adopt(stored: StoredModel, document = stored.document): void {
  useSaving.setState({ stored, obstacle: undefined });
  endGesture();
  edit(() => document);
  storeDraft();
}

/** Looks at the server's version, and takes it unless that would drop an edit made here. */
async function reconcile(stored: StoredModel): Promise<void> {
  const other = await api('getModel', { params: { model: stored.key } });
  if (!isDrawable(other.document)) {
    throw new PenstockError(`The file was changed on disk and cannot be opened. ${errorsOf(other.document)[0]}`);
  }
  if (isSame(other.document, currentDocument())) {
    useSaving.setState({ stored: { ...other, document: currentDocument() }, obstacle: undefined });
  } else if (other.revision === stored.revision || hashJson(other.document) === unanswered) {
    useSaving.setState({ stored: other, obstacle: undefined });
  } else if (isUnsaved()) {
    return useSaving.setState({ obstacle: { kind: 'conflict', other } });
  } else {
    useSaving.setState({ stored: other, obstacle: undefined });
    followDocument(other.document);
    toast('This model was changed in another tab or on disk. You now see that version.');
  }
  unanswered = undefined;
}

async function save(): Promise<void> {
  const { stored, obstacle } = useSaving.getState();
  if (!stored || obstacle?.kind === 'conflict' || obstacle?.kind === 'deleted') return;
  if (obstacle) await reconcile(stored);
  else if (isUnsaved()) await send(stored, currentDocument());
  else return;
  return save();
}

async function send(stored: StoredModel, document: ModelDocument): Promise<void> {
  unanswered = hashJson(document);
  storeDraft();
  try {
    const { revision } = await api('saveModel', {
      params: { model: stored.key },
      body: { document, revision: stored.revision, separate: stored.revision !== written },
    });
    written = revision;
    useSaving.setState({ stored: { ...stored, revision, document } });
    unanswered = undefined;
    void refresh('listAudit', 'getSchedule');
  } catch (error) {
    if (reasonOf(error) !== 'conflict') throw error;
    unanswered = undefined;
    await reconcile(stored);
  }
}

/** Saves now. Whatever stands in the way is shown in the editor, and the edits stay in the browser. */
export function flushSave(): Promise<void> {
  clearTimeout(timer);
  storeDraft();
  return inTurn(() => save().catch(noteFailure).finally(storeDraft));
}

/** Has the server change the saved model, and takes the result as one undo step. Gives the model before that step. */
export async function changeOnServer(
  change: (key: string, revision: string) => Promise<StoredModel>,
): Promise<ModelDocument> {
  await flushSave();
  return inTurn(async () => {
    const { stored } = useSaving.getState();
    if (!stored || isUnsaved()) throw new PenstockError('Your latest edits are not saved yet. Settle that first.');
    const changed = await change(stored.key, stored.revision);
    const now = currentDocument();
    adopt(changed, mergeChange({ base: stored.document, changed: changed.document, now }).document);
    return now;
  });
}

export function resolveConflict(keep: 'mine' | 'other'): void {
  const { obstacle } = useSaving.getState();
  if (obstacle?.kind !== 'conflict') return;
  unanswered = undefined;
  if (keep === 'other') adopt(obstacle.other);
  else useSaving.setState({ stored: obstacle.other, obstacle: undefined });
  void flushSave();
}

function watch(key: string): () => void {
  const onEdit = () => {
    editedAt = Date.now();
    saveSoon();
  };
  const stopDocument = useDocument.subscribe((state, before) => state.document !== before.document && onEdit());
  const stopSlips = useSlips.subscribe((state, before) => state.slips !== before.slips && onEdit());
  const unfollow = followModel(key, (event) => {
    if (event.type !== 'model') return;
    void inTurn(async () => {
      const { stored, obstacle } = useSaving.getState();
      if (stored?.key !== key || (stored.revision === event.revision && !obstacle)) return;
      await reconcile(stored).then(() => saveSoon(0), noteFailure);
    });
  });
  const listening = new AbortController();
  // Another tab may have taken this one for closed.
  window.addEventListener('storage', (event) => isOwnSlot(event.key) && storeDraft(), listening);
  document.addEventListener('visibilitychange', flushSave, listening);
  return () => {
    stopDocument();
    stopSlips();
    unfollow();
    listening.abort();
  };
}

/** A name that is being typed counts when its field is left. */
const leaveField = (): void => document.querySelector<HTMLElement>('input:focus')?.blur();

function beforeLeaving(event: Event): void {
  leaveField();
  storeDraft();
  if (!storeAllDrafts()) event.preventDefault();
}

export interface Switching {
  /** The version of the open model that the user gives up or has copied. An edit made after it is still kept. */
  discard?: ModelDocument;
  /** The draft to go on with. By default the latest that was left behind for the model. */
  resume?: LeftDraft;
}

/** Shows another model, or none, with any edits that the browser kept for it. */
export async function switchTo(next: StoredModel | undefined, { discard, resume }: Switching = {}): Promise<void> {
  // They stay while no model is open, since the page may hold the only copy of another one's draft.
  for (const type of ['beforeunload', 'pagehide']) window.addEventListener(type, beforeLeaving);
  leaveField();
  if (!discard) await flushSave();
  await inTurn(async () => {
    await lookForDrafts();
    if (discard === currentDocument() && useSlips.getState().slips.length === 0) keepDraft(undefined);
    else storeDraft();
    stopFollowing?.();
    unanswered = undefined;
    written = undefined;
    useSaving.setState({ stored: next, obstacle: undefined, draftKept: true });
    useSlips.setState({ slips: [] });
    openDocument(next?.key, next?.document ?? emptyDocument());
    stopFollowing = next && watch(next.key);
    // Read anew, since another tab may have taken the draft or gone on with it.
    const left = openSlot(next?.key).find(({ slot, model, draft }) =>
      resume ? slot === resume.slot : model === next?.key && draft,
    );
    if (!next || !left?.draft) return;
    const { draft } = left;
    const isEdited = !isSame(draft.document, resume?.draft?.document);
    // In place of a model that is gone, `next` was made of the draft.
    resumeDraft(left.model === next.key ? draft : { ...draft, revision: next.revision, isEdited }, next);
    // Dropped first, to make room for its own copy.
    dropLeftDraft(left);
    storeDraft();
  });
}

function resumeDraft(draft: Draft, stored: StoredModel): void {
  useSlips.setState({ slips: draft.slips });
  if (!draft.isEdited || isSame(draft.document, stored.document)) return;
  edit(() => draft.document);
  if (draft.revision === stored.revision || draft.sent === hashJson(stored.document)) return;
  useSaving.setState({
    stored: { ...stored, revision: draft.revision },
    obstacle: { kind: 'conflict', other: stored },
  });
}
