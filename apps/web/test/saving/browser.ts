import path from 'node:path';
import * as model from '@penstock/model';
import * as routes from '@penstock/model/api';
import { build } from 'vite';
import * as zundo from 'zundo';
import * as zustand from 'zustand';

const nothing = () => undefined;
const SHARED = { '@penstock/model': model, '@penstock/model/api': routes, zundo, zustand };
/** In place of the modules that draw. */
const SCREEN = { toast: nothing, refresh: nothing, showPage: nothing };

// Each tab needs its own copy of the editor's modules, and its own globals.
const [{ output }] = await build({
  configFile: false,
  logLevel: 'silent',
  build: {
    write: false,
    minify: false,
    lib: { entry: path.join(import.meta.dirname, 'entry.ts'), formats: ['cjs'] },
    rolldownOptions: { external: (id) => id in SHARED || /\/(ui\/index|queries|navigation)\.ts$/.test(id) },
  },
});
const GLOBALS = 'window document navigator location history localStorage sessionStorage fetch EventSource clearTimeout';
const load = new Function('exports', 'require', `{ ${GLOBALS.replaceAll(' ', ', ')} }`, output[0].code);

/** Lets all that is waiting on promises alone go on. */
export const settle = () => new Promise((resolve) => setImmediate(resolve));

function storageOver(items, { onChange = nothing, isFull = nothing } = {}) {
  const methods = {
    getItem: (key) => items[key] ?? null,
    setItem(key, value) {
      if (isFull()) throw new Error('The quota is exceeded.');
      if (items[key] !== value) onChange(key);
      items[key] = value;
    },
    removeItem(key) {
      if (key in items) onChange(key);
      delete items[key];
    },
  };
  return new Proxy(items, { get: (_, name) => methods[name] });
}

/** Tabs that share storage, locks and a server. Their timers, requests and events wait in `pending` for the test. */
export class Browser {
  tabs = [];
  pending = [];
  stored = {};
  isFull = false;
  /** By name, the tab that holds each lock and those that wait for it. */
  locks = new Map();

  constructor(server, { hasLocks }) {
    this.server = server;
    this.hasLocks = hasLocks;
  }

  /** A tab does one kind of thing in order, but timers, requests and events overtake each other. */
  async runPending(choice) {
    const chosen = this.pending[choice % this.pending.length];
    const task = this.pending.find(({ tab, kind }) => tab === chosen.tab && kind === chosen.kind);
    this.pending = this.pending.filter((other) => other !== task);
    task?.run();
    await settle();
  }

  open({ search = '', session = {} } = {}) {
    const tab = { window: new EventTarget(), location: { search }, session: { ...session }, isClosed: false };
    const later = (kind, run) => {
      const task = { tab, kind, run };
      if (!tab.isClosed) this.pending.push(task);
      return task;
    };
    const cancel = (task) => {
      this.pending = this.pending.filter((other) => other !== task);
    };
    const navigate = (_state, _title, address) => {
      tab.location.search = address.slice(1);
    };
    const onChange = (key) => {
      for (const other of this.tabs.filter((one) => one !== tab))
        other.later('storage', () => other.window.dispatchEvent(Object.assign(new Event('storage'), { key })));
    };
    Object.assign(tab, { later, editor: {} });
    this.tabs.push(tab);
    load(tab.editor, (id) => SHARED[id] ?? SCREEN, {
      window: Object.assign(tab.window, { setTimeout: (run) => later('timer', run) }),
      clearTimeout: cancel,
      document: Object.assign(new EventTarget(), { querySelector: nothing }),
      navigator: { locks: this.hasLocks ? this.locksFor(tab) : undefined },
      location: tab.location,
      history: { pushState: navigate, replaceState: navigate },
      localStorage: storageOver(this.stored, { onChange, isFull: () => this.isFull }),
      sessionStorage: storageOver(tab.session),
      ...this.server.networkFor(tab),
    });
    void tab.editor.openFromAddress();
    return tab;
  }

  /** Gives false if the page asked the user to stay. */
  close(tab) {
    if (!tab.window.dispatchEvent(new Event('beforeunload', { cancelable: true }))) return false;
    tab.window.dispatchEvent(new Event('pagehide'));
    tab.isClosed = true;
    this.tabs = this.tabs.filter((other) => other !== tab);
    this.pending = this.pending.filter((task) => task.tab !== tab);
    for (const [name, { holder, waiting }] of this.locks) {
      if (holder !== tab) continue;
      this.locks.delete(name);
      for (const grant of waiting) grant();
    }
    return true;
  }

  locksFor(tab) {
    return {
      query: async () => ({ held: [...this.locks.keys()].map((name) => ({ name })) }),
      request: (name, ...rest) => {
        const granted = rest.at(-1);
        if (this.locks.has(name)) return this.locks.get(name).waiting.push(() => tab.later('lock', granted));
        if (rest.length === 1) this.locks.set(name, { holder: tab, waiting: [] });
        return granted();
      },
    };
  }
}
