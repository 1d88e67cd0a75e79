import cronstrue from 'cronstrue';

/** A cron pattern in words, or nothing if it is none. Validation says what is wrong with it. */
export function cronInWords(cron: string): string | undefined {
  try {
    // Where both a day and a weekday are given, either one starts a run.
    return cronstrue.toString(cron, { use24HourTimeFormat: true, logicalAndDayFields: false });
  } catch {
    return undefined;
  }
}
