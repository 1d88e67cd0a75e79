import type { JsonObject } from '@penstock/model';

type Migration = (stored: JsonObject) => JsonObject;

/** For each stored format, the steps from version 1 on. A test fails on a step that no fixture takes. */
export const MIGRATIONS = {
  marks: [
    // They stand for what each destination has had, whichever those turn out to be in the next run.
    ({ marks = [] }) => ({ destinations: [], inherited: marks }),
  ],
  snapshot: [
    (snapshot) => ({
      ...snapshot,
      firstAttempt: 0,
      readSince: 0,
      givenUpBefore: 0,
      upgraded: snapshot.document ?? null,
    }),
  ],
  result: [({ marks = [], ...result }) => ({ ...result, inherited: marks })],
} satisfies Record<string, Migration[]>;

export type MigratedFormat = keyof typeof MIGRATIONS;

/** The value in the format's latest version. One that is newer still stays as it is. */
export function migrate(format: MigratedFormat, stored: JsonObject): JsonObject {
  const steps: Migration[] = MIGRATIONS[format];
  const step = typeof stored.version === 'number' ? steps[stored.version - 1] : undefined;
  return step ? migrate(format, { ...step(stored), version: Number(stored.version) + 1 }) : stored;
}
