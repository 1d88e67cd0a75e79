import { environmentNames, inEnvironment, type ModelDocument } from '@penstock/model';
import { useSyncExternalStore } from 'react';
import { currentDocument, useDocument } from '../document/store.ts';
import { usePreferences } from './preferences.ts';

/** The environment that runs use and whose results are shown. Without one, the model runs with its own settings. */
export function currentEnvironment(): string | undefined {
  const { key = '', document } = useDocument.getState();
  const picked = usePreferences.getState().environments[key];
  return environmentNames(document).find((name) => name === picked);
}

export function pickEnvironment(name: string | undefined): void {
  const { key = '' } = useDocument.getState();
  usePreferences.setState(({ environments }) => ({ environments: { ...environments, [key]: name } }));
}

/** Calls back whenever the environment or the model may have changed, until the returned function is called. */
export function watchEnvironment(listener: () => void): () => void {
  const stops = [useDocument.subscribe(listener), usePreferences.subscribe(listener)];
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
