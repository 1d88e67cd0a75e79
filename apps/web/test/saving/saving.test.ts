import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatDraft, parseDraft } from '../../src/models/drafts.ts';
import { Browser, settle } from './browser.ts';
import { Server } from './server.ts';

const MOST_TABS = 3;
const ignore = () => undefined;
/** Each edit adds a parameter of its own, so it can be looked for afterwards. */
const editsIn = (document) => Object.keys(document.params ?? {});
const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), 'utf8').trim();

class Session {
  server = new Server();
  /** The edits that nobody has given up, and the count of all. */
  wanted = new Set();
  made = 0;

  constructor(options) {
    for (const name of ['a', 'b']) this.server.put(name, { penstock: 1, name, nodes: [] });
    this.browser = new Browser(this.server, options);
  }

  newEdit() {
    this.wanted.add(`edit${++this.made}`);
    return `edit${this.made}`;
  }

  giveUp(document, kept = {}) {
    for (const name of editsIn(document)) if (!editsIn(kept).includes(name)) this.wanted.delete(name);
  }

  async drain() {
    await settle();
    for (let left = 1000; this.browser.pending.length > 0; left--) {
      expect(left, 'The tabs never come to rest.').toBeGreaterThan(0);
      await this.browser.runPending(0);
    }
  }

  /** What a user would find who came back later, and took every offer to get edits back. */
  async recover() {
    const { browser, server } = this;
    server.setNetwork('up');
    browser.isFull = false;
    const [slips, opened] = [[], []];
    const rescue = async ({ editor }) => {
      await this.drain();
      for (const slip of editor.useSlips.getState().slips) {
        slips.push(slip.text);
        editor.setSlip(slip, undefined);
      }
      if (editor.useSaving.getState().obstacle) void editor.copyModel({ discard: true });
      await this.drain();
      const [left] = editor.useLeftDrafts.getState().left;
      if (!left) return;
      expect(opened.push(left), 'Drafts keep coming back.').toBeLessThan(100);
      void editor.openLeftDraft(left);
      await rescue({ editor });
    };
    for (const tab of [...browser.tabs]) expect(browser.close(tab)).toBe(true);
    await rescue(browser.open());
    expect(browser.stored).toEqual({});
    return [...slips, ...[...server.models.values()].flatMap(({ document }) => editsIn(document))];
  }
}

const withEdit = (document, name) => ({ ...document, params: { ...document.params, [name]: 1 } });
const hasModel = ({ editor }) => editor.useDocument.getState().key !== undefined;
const placeOf = ({ location, session }) => ({ search: location.search, session });
const keyOf = ({ server }, choice) => [...server.models.keys()][choice % server.models.size];

const STEPS = {
  edit: (session, tab) => hasModel(tab) && tab.editor.edit((document) => withEdit(document, session.newEdit())),
  slip(session, tab) {
    if (!hasModel(tab)) return;
    const text = session.newEdit();
    tab.editor.setSlip({ path: [text] }, { text, error: 'Broken.' });
  },
  undo(session, { editor }) {
    const before = editor.currentDocument();
    editor.travel('undo');
    session.giveUp(before, editor.currentDocument());
  },
  async wait({ browser }, _tab, choice) {
    for (let count = 0; count <= choice % 7; count++) await browser.runPending(choice + count);
  },
  network: ({ server }, _tab, choice) => server.setNetwork(['up', 'down', 'up', 'loses replies'][choice % 4]),
  storage({ browser }, _tab, choice) {
    browser.isFull = choice % 3 === 0;
  },
  duplicate: ({ browser }, tab) => browser.tabs.length < MOST_TABS && browser.open(placeOf(tab)),
  reload: ({ browser }, tab) => browser.close(tab) && browser.open(placeOf(tab)),
  close: ({ browser }, tab) => browser.close(tab) && browser.tabs.length === 0 && browser.open(),
  switch: (session, { editor }, choice) => void editor.openModel(keyOf(session, choice) ?? 'a').catch(ignore),
  resume(_session, { editor }) {
    const [left] = editor.useLeftDrafts.getState().left;
    if (left) editor.openLeftDraft(left).catch(ignore);
  },
  disk(session, _tab, choice) {
    const model = session.server.models.get(keyOf(session, choice));
    if (model && choice % 4 === 0) session.giveUp(model.document);
    if (model) session.server.put(model.key, choice % 4 ? withEdit(model.document, session.newEdit()) : undefined);
  },
  decide(session, { editor }, choice) {
    const { obstacle } = editor.useSaving.getState();
    if (obstacle?.kind === 'deleted') editor.saveAgain().catch(ignore);
    if (obstacle?.kind !== 'conflict') return;
    const [mine, other] = [editor.currentDocument(), obstacle.other.document];
    if (choice % 3 === 0) return void editor.copyModel({ discard: true }).catch(ignore);
    if (choice % 3 === 1) session.giveUp(other, mine);
    else session.giveUp(mine, other);
    editor.resolveConflict(choice % 3 === 1 ? 'mine' : 'other');
  },
};

test('no edit is lost unasked, whatever the tabs, outages and reloads', async () => {
  const names = [...Object.keys(STEPS), ...Array(3).fill('edit'), ...Array(8).fill('wait')];
  const steps = fc.array(fc.tuple(fc.constantFrom(...names), fc.nat(MOST_TABS - 1), fc.nat(100)), {
    maxLength: 120,
    size: 'max',
  });
  const property = fc.asyncProperty(fc.boolean(), steps, async (hasLocks, chosen) => {
    const session = new Session({ hasLocks });
    const { browser } = session;
    browser.open();
    await session.drain();
    for (const [name, tab, choice] of chosen) {
      await STEPS[name](session, browser.tabs[tab % browser.tabs.length], choice);
      await settle();
    }
    const found = await session.recover();
    expect([...session.wanted].filter((name) => !found.includes(name))).toEqual([]);
  });
  await fc.assert(property, { seed: 13, numRuns: 400 });
}, 240_000);

test('a draft of version 1 is found in its slot and saved', async () => {
  const session = new Session({ hasLocks: true });
  const { revision } = session.server.models.get('a');
  session.browser.stored['penstock.draft.a/1.k3j2h1'] = fixture('draft-v1.json').replace('r1', revision);
  session.browser.open({ search: '?model=a' });
  await session.drain();
  expect(session.server.models.get('a').document.name).toBe('Kept');
  expect(session.browser.stored).toEqual({});
});

test('drafts of each version open whole, and a newer one is left alone', () => {
  const [first, second] = [fixture('draft-v1.json'), fixture('draft-v2.json')];
  expect(formatDraft(parseDraft(first))).toBe(
    first.replace('"version":1', '"version":2').replace('"document"', '"isEdited":true,"at":0,"slips":[],"document"'),
  );
  expect(formatDraft(parseDraft(second))).toBe(second);
  expect(parseDraft(second.replace('"version":2', '"version":3'))).toBeUndefined();
});
