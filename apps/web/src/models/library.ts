import { type ModelDocument, messageOf, PenstockError } from '@penstock/model';
import type { StoredModel } from '@penstock/model/api';
import { create } from 'zustand';
import { api, reasonOf } from '../api/client.ts';
import { refresh } from '../api/queries.ts';
import { errorsOf, isDrawable } from '../document/shape.ts';
import { appliedDocument, useSlips } from '../document/slips.ts';
import { currentDocument, emptyDocument, useDocument } from '../document/store.ts';
import { patched } from '../document/values.ts';
import { showPage } from '../navigation/navigation.ts';
import { ask, toast } from '../ui/index.ts';
import { flushSave, type Switching, switchTo } from './saving.ts';
import type { LeftDraft } from './slots.ts';

export type Opening = { state: 'loading' | 'ready' | 'signed-out' } | { state: 'failed'; message: string };

export const useOpening = create<Opening>(() => ({ state: 'loading' }));

const keyInAddress = (): string | null => new URLSearchParams(location.search).get('model');

async function show(stored: StoredModel | undefined, options?: Switching): Promise<void> {
  if (stored && !isDrawable(stored.document)) {
    throw new PenstockError(`models/${stored.key}.json cannot be opened. ${errorsOf(stored.document)[0]}`);
  }
  await switchTo(stored, options);
  const address = stored ? `/?model=${encodeURIComponent(stored.key)}` : '/';
  const leavesOverview = new URLSearchParams(location.search).get('page') === 'overview';
  const isNewPlace = leavesOverview || (keyInAddress() !== null && keyInAddress() !== stored?.key);
  history[isNewPlace ? 'pushState' : 'replaceState'](null, '', address);
  useOpening.setState({ state: 'ready' }, true);
  showPage('editor');
}

export async function openModel(key: string): Promise<void> {
  if (key === useDocument.getState().key) showPage('editor');
  else await show(await api('getModel', { params: { model: key } }));
}

async function openLatest(): Promise<void> {
  const latest = (await api('listModels', {})).find(({ problem }) => problem === undefined);
  await (latest ? openModel(latest.key) : show(undefined));
}

/** Opens the model that the page's address names, or else the one that was changed last. */
export async function openFromAddress(): Promise<void> {
  const key = keyInAddress();
  try {
    await (key === null ? openLatest() : openModel(key));
  } catch (error) {
    await switchTo(undefined);
    useOpening.setState(
      reasonOf(error) === 'unauthorized' ? { state: 'signed-out' } : { state: 'failed', message: messageOf(error) },
      true,
    );
  }
}

/** Saves a new model and opens it. Gives the server's notes on what it changed. */
export async function createModel(document: ModelDocument, options?: Switching): Promise<string[]> {
  const { notes, ...stored } = await api('createModel', { body: { document } });
  await show(stored, options);
  void refresh('listModels');
  return notes;
}

/** Goes on with edits that were left behind. If their model is gone or broken, they become a new one. */
export async function openLeftDraft(resume: LeftDraft): Promise<void> {
  await flushSave();
  try {
    await show(await api('getModel', { params: { model: resume.model } }), { resume });
  } catch (error) {
    const reason = reasonOf(error);
    if (!resume.draft || (reason !== 'not-found' && reason !== 'invalid')) throw error;
    const notes = await createModel(resume.draft.document, { resume });
    const fate = reason === 'invalid' ? 'cannot be opened' : 'was deleted';
    toast([`That model ${fate}, so your edits are saved as a new one.`, ...notes].join(' '));
  }
}

export async function createEmptyModel(): Promise<void> {
  const names = new Set((await api('listModels', {})).map(({ name }) => name));
  let name = 'Untitled';
  for (let count = 2; names.has(name); count++) name = `Untitled ${count}`;
  await createModel(emptyDocument(name));
}

/** A copy has no id, so that it shares no runs or marks with the original. */
export async function copyModel({ discard = false } = {}): Promise<void> {
  const document = appliedDocument();
  const notes = await createModel(patched(document, { id: undefined, name: `${document.name ?? 'Untitled'} (copy)` }), {
    discard: discard ? document : undefined,
  });
  toast(['You are now editing the copy.', ...notes].join(' '));
}

/** Saves the open model anew, after it was deleted elsewhere. */
export async function saveAgain(): Promise<void> {
  const document = appliedDocument();
  await createModel(document, { discard: document });
}

export async function closeModel(): Promise<void> {
  useSlips.setState({ slips: [] });
  await show(undefined, { discard: currentDocument() });
  await openLatest();
  void refresh('listModels');
}

export async function deleteModel(): Promise<void> {
  const { key, document } = useDocument.getState();
  const title = `Delete “${document.name ?? 'Untitled'}”?`;
  const message = 'Its file is removed from the workspace, and its schedule stops.';
  if (key === undefined || !(await ask({ title, message, action: 'Delete', danger: true }))) return;
  await api('deleteModel', { params: { model: key } });
  await closeModel();
}
