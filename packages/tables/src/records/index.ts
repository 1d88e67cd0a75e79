export { INPUT, type PlacedOutcome, type RequestOutcome, type Sheet, type SyncAction } from './entries.ts';
export { matchKeys } from './match-keys.ts';
export { matchRows, type Vanished, writeSummary } from './match-rows.ts';
export { Entries, type Entry, type SyncedRow } from './read.ts';
export { joinSegments, type Seen, type Segment, seenRows, writeHashes, writeSegment } from './seen.ts';
export { withSyncColumns } from './synced.ts';
