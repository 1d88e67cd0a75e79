import type { ConnectionDocument } from '@penstock/model';
import { create } from 'zustand';
import { ask } from '../ui/index.ts';

export type Draft = Partial<ConnectionDocument>;

interface ConnectionsState {
  /** The open connection; without a name, a new one. `visit` stays the same when a new one is saved. */
  opened: { name: string | undefined; visit: number } | undefined;
  typedName: string;
  /** The type that was picked for a new one. It holds until the URL names another. */
  pickedType: string | undefined;
  /** Settings that are not saved yet. */
  edited: Draft | undefined;
}

const CLOSED = { opened: undefined, typedName: '', pickedType: undefined, edited: undefined };

/** Outside the page, so that a look at the model in between loses nothing that was typed. */
export const useConnections = create<ConnectionsState>(() => CLOSED);

export const closeConnection = (): void => useConnections.setState(CLOSED);

export async function openConnection(name?: string): Promise<void> {
  const { opened, edited } = useConnections.getState();
  const message = 'The open connection has changes that are not saved.';
  if (edited && !(await ask({ title: 'Discard the changes?', message, action: 'Discard', danger: true }))) return;
  useConnections.setState({ ...CLOSED, opened: { name, visit: (opened?.visit ?? 0) + 1 } });
}
