import type { detect as detectLoaded } from './detect.ts';
import type { proposeSync as proposeLoaded } from './sync/propose.ts';

export type { Detection, Finding } from './finding.ts';

/** Loaded on first use, so that a run does not pay for it. */
export const detect: typeof detectLoaded = async (options) => (await import('./detect.ts')).detect(options);

export const proposeSync: typeof proposeLoaded = async (options) =>
  (await import('./sync/propose.ts')).proposeSync(options);
