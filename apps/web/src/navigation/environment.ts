import { environmentNames, inEnvironment, type ModelDocument } from '@penstock/model';
import { useSyncExternalStore } from 'react';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { currentDocument, useDocument } from '../document/store.ts';

/** By a model's key, the environment that was last picked for it in this browser. */
const usePicked = create(
  persist(() => ({ environments: {} as Record<string, string | undefined> }), {
    name: 'penstock.environments',
    version: 1,
  }),
);

/** The environment that runs use and whose results are shown. Without one, the model runs with its own settings. */
export function currentEnvironment(): string | undefined {
  const { key = '', document } = useDocument.getState();
  const picked = usePicked.getState().environments[key];
  return environmentNames(document).find((name) => name === picked);
}

export function pickEnvironment(name: string | undefined): void {
  const { key = '' } = useDocument.getState();
  usePicked.setState(({ environments }) => ({ environments: { ...environments, [key]: name } }));
}

/** Calls back whenever the environment or the model may have changed, until the returned function is called. */
export function watchEnvironment(listener: () => void): () => void {
  const stops = [useDocument.subscribe(listener), usePicked.subscribe(listener)];
  return () => {
    for (const stop of stops) stop();
  };
}

export const useEnvironment = (): string | undefined => useSyncExternalStore(watchEnvironment, currentEnvironment);

let last: { document: ModelDocument; environment: string | undefined; running: ModelDocument } | undefined;

/** The open model with the parameters and connections of that environment. It is for reading, never for editing. */
export function runningDocument(): ModelDocument {
  const [document, environment] = [currentDocument(), currentEnvironment()];
  if (last?.document !== document || last.environment !== environment)
    last = { document, environment, running: inEnvironment(document, environment) };
  return last.running;
}

export const useRunningDocument = (): ModelDocument => useSyncExternalStore(watchEnvironment, runningDocument);
