import { parseJson } from '@penstock/model';
import { routeUrl, type ServerEvent } from '@penstock/model/api';
import { create } from 'zustand';

/** `connected` comes first, and again after each gap in which events may have been missed. */
type ModelEvent = ServerEvent | { type: 'connected' };
type Listener = (event: ModelEvent) => void;

const RECONNECT_MILLISECONDS = 2000;
const FIRST_RECONNECT_MILLISECONDS = 250;
const streams = new Map<string, { listeners: Set<Listener>; connect(): void; close(): void }>();
let environment: string | undefined;

const useContact = create<{ lostAt: string | undefined }>(() => ({ lostAt: undefined }));

/** Since when the server has told nothing, while that lasts. What it said last may no longer be so. */
export const useOfflineSince = (): string | undefined => useContact(({ lostAt }) => lostAt);
export const useIsOffline = (): boolean => useOfflineSince() !== undefined;
export const isOffline = (): boolean => useContact.getState().lostAt !== undefined;

function openStream(model: string, tell: Listener) {
  let source: EventSource | undefined;
  let timer: number | undefined;
  let brokeAt: string | undefined;
  const disconnect = () => {
    source?.close();
    clearTimeout(timer);
  };
  // A browser has six connections to a host for all its tabs, so only a tab in view may hold one.
  const connect = () => {
    disconnect();
    if (document.hidden) return;
    source = new EventSource(routeUrl('followModel', { params: { model }, query: { environment } }));
    source.onopen = () => {
      brokeAt = undefined;
      useContact.setState({ lostAt: undefined });
      tell({ type: 'connected' });
    };
    source.onmessage = ({ data }) => tell(parseJson(data) as ServerEvent);
    source.onerror = () => {
      disconnect();
      // A proxy may end a healthy stream, so contact is lost only when the next try fails too.
      useContact.setState({ lostAt: brokeAt });
      timer = window.setTimeout(connect, brokeAt ? RECONNECT_MILLISECONDS : FIRST_RECONNECT_MILLISECONDS);
      brokeAt ??= new Date().toISOString();
    };
  };
  connect();
  document.addEventListener('visibilitychange', connect);
  const close = () => {
    disconnect();
    useContact.setState({ lostAt: undefined });
    document.removeEventListener('visibilitychange', connect);
  };
  return { connect, close };
}

/** Has the streams tell of the runs of this environment from now on. */
export function followEnvironment(name: string | undefined): void {
  if (name === environment) return;
  environment = name;
  for (const { connect } of streams.values()) connect();
}

/** Follows a model's revision and runs until the returned function is called. All followers share one stream. */
export function followModel(model: string, listener: Listener): () => void {
  const listeners = streams.get(model)?.listeners ?? new Set();
  if (listeners.size === 0) {
    const stream = openStream(model, (event) => {
      for (const each of listeners) each(event);
    });
    streams.set(model, { listeners, ...stream });
  }
  listeners.add(listener);
  return () => {
    if (!listeners.delete(listener) || listeners.size > 0) return;
    streams.get(model)?.close();
    streams.delete(model);
  };
}
