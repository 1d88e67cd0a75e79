import { create } from 'zustand';
import { type Draft, formatDraft, parseDraft } from './drafts.ts';

/** A draft that no open tab is working on. Without `draft`, one that this release cannot read. */
export interface LeftDraft {
  slot: string;
  model: string;
  draft: Draft | undefined;
}

const SLOT = /^penstock\.draft\.([^/]*)\/(?:\d+\.)?([^.]*)/;
const LAST_PAGE = 'penstock.tab';

/** New with each load. An id in sessionStorage would be shared by a duplicated tab, and with it the slots. */
const page = crypto.getRandomValues(new Uint32Array(2)).join('-');
const lockOf = (owner: string): string => `penstock.page.${owner}`;

let openings = 0;
let ownSlot: string | undefined;
/** The page that this tab showed before a reload. */
let predecessor: string | null = null;
/** The other pages that are known to be closed, and those that are waited for. */
const closed = new Set<string>();
const awaited = new Set<string>();
/** Drafts for which the browser has no room. They last as long as the page. */
const unstored = new Map<string, string>();

export const useLeftDrafts = create<{ left: LeftDraft[] }>(() => ({ left: [] }));

function allSlots() {
  return [...new Set([...Object.keys(localStorage), ...unstored.keys()])].flatMap((slot) => {
    const [, model, owner] = SLOT.exec(slot) ?? [];
    return model === undefined || owner === undefined ? [] : [{ slot, model: decodeURIComponent(model), owner }];
  });
}

/** Each page holds a lock while it is open. Browsers have none on plain HTTP, where all others count as closed. */
async function noteClosedPages(): Promise<void> {
  const owners = new Set(allSlots().map(({ owner }) => owner));
  const held = (await navigator.locks?.query())?.held?.map(({ name }) => name) ?? [];
  for (const owner of owners) {
    if (owner === page || owner === predecessor || !held.includes(lockOf(owner))) closed.add(owner);
    else if (!awaited.has(owner)) {
      awaited.add(owner);
      void navigator.locks.request(lockOf(owner), { mode: 'shared' }, () => {
        closed.add(owner);
        listLeftDrafts();
      });
    }
  }
}

/** Newest first, after those that this tab left itself. */
function listLeftDrafts(): LeftDraft[] {
  const isThisTabs = ({ owner }: { owner: string }) => Number(owner === page || owner === predecessor);
  const left = allSlots()
    .filter(({ slot, owner }) => slot !== ownSlot && closed.has(owner))
    .map((found) => ({
      ...found,
      draft: parseDraft(unstored.get(found.slot) ?? localStorage.getItem(found.slot) ?? ''),
    }))
    .sort((a, b) => isThisTabs(b) - isThisTabs(a) || (b.draft?.at ?? 0) - (a.draft?.at ?? 0));
  useLeftDrafts.setState({ left });
  return left;
}

let announced: Promise<void> | undefined;

function announcePage(): Promise<void> {
  predecessor = sessionStorage.getItem(LAST_PAGE);
  sessionStorage.removeItem(LAST_PAGE);
  window.addEventListener('pagehide', () => sessionStorage.setItem(LAST_PAGE, page));
  window.addEventListener('storage', ({ key }) => SLOT.test(key ?? '') && noteClosedPages().then(listLeftDrafts));
  return new Promise((resolve) => {
    if (!navigator.locks) return resolve();
    void navigator.locks.request(lockOf(page), () => new Promise(() => resolve()));
  });
}

/** Finds out which drafts are left behind. */
export async function lookForDrafts(): Promise<void> {
  announced ??= announcePage();
  await announced;
  await noteClosedPages();
  closed.add(page);
}

/** Starts a new slot for a model that is opened, or none, and gives the drafts that are left behind. */
export function openSlot(model: string | undefined): LeftDraft[] {
  ownSlot = model === undefined ? model : `penstock.draft.${encodeURIComponent(model)}/${++openings}.${page}`;
  return listLeftDrafts();
}

export const isOwnSlot = (slot: string | null): boolean => slot === ownSlot;

function remove(slot: string): void {
  unstored.delete(slot);
  localStorage.removeItem(slot);
}

/** Tries again with the drafts for which there was no room. Gives false if there is still none. */
export function storeAllDrafts(): boolean {
  for (const [slot, text] of unstored) {
    try {
      localStorage.setItem(slot, text);
      unstored.delete(slot);
    } catch {
      // A smaller one may still fit.
    }
  }
  return unstored.size === 0;
}

/** Keeps the open model's draft, or that it has none. Gives false where the browser has no room for it. */
export function keepDraft(draft: Draft | undefined): boolean {
  if (ownSlot === undefined) return true;
  if (draft) unstored.set(ownSlot, formatDraft(draft));
  else remove(ownSlot);
  return storeAllDrafts() || !unstored.has(ownSlot);
}

export function dropLeftDraft({ slot }: LeftDraft): void {
  remove(slot);
  listLeftDrafts();
}
