import { existsSync } from 'node:fs';
import path from 'node:path';

export interface Program {
  /** Undefined where it is not installed. */
  path: string | undefined;
  /** What to tell someone whose tests were skipped. */
  howToGet: string;
}

/** Looks on PATH and in `folders`. In CI a missing program is a failure, so that no test is skipped there. */
export function findProgram(names: string[], howToGet: string, folders: string[] = []): Program {
  const places = [...folders, ...(process.env.PATH ?? '').split(path.delimiter)];
  const found = names.flatMap((name) => places.map((place) => path.resolve(place, name))).find(existsSync);
  if (!found && process.env.CI) throw new Error(`CI skips no test. ${howToGet}`);
  if (!found) console.warn(`Skipping some tests. ${howToGet}`);
  return { path: found, howToGet };
}

export const findChromium = (): Program =>
  findProgram(
    ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'Chromium', 'Google Chrome'],
    'They need Chromium or Chrome: apt-get install chromium, or install Google Chrome.',
    ['/Applications/Chromium.app/Contents/MacOS', '/Applications/Google Chrome.app/Contents/MacOS'],
  );

export const findFirefox = (): Program =>
  findProgram(['firefox', 'firefox-esr'], 'They need Firefox: apt-get install firefox-esr.', [
    '/Applications/Firefox.app/Contents/MacOS',
  ]);
