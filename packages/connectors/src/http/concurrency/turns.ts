import { setImmediate as nextTurn } from 'node:timers/promises';

/** Resolves once the requests that are ready have been written, which undici may put off to the loop's next turn. */
export const afterWrites = (): Promise<void> => nextTurn().then(() => nextTurn());
