import { formatCount, PenstockError } from '@penstock/model';
import type { TimeWindow, WindowRange } from '@penstock/model/calendar';
import type { Step } from './collect.ts';
import type { FirstRequest } from './first-requests.ts';

/** What shows that a server gives no more than so many rows for one request. */
export interface Cap {
  /** How many it gave. */
  rows: number;
  /** How many it said there are. */
  total: number | undefined;
  /** It refused a later page. */
  isRefusal: boolean;
  /** Its rows were taken back, for its halves to give them. */
  isHalved: boolean;
}

/** The window that a first request asks for. */
export interface RequestWindow extends TimeWindow {
  range: WindowRange;
  /** Of the whole range, the share that lies before its end. */
  share: number;
  /** The same request for another window. */
  at(window: TimeWindow): FirstRequest;
  /** What the window hit that this is a half of. */
  cap?: Cap | undefined;
}

/** Reads the pages of a request, and returns the cap that it hit. */
type ReadPages = (first: FirstRequest) => AsyncGenerator<Step, Cap | undefined>;

export function describeWindow(window: RequestWindow): string {
  const { start, end } = window.range.spell(window);
  return start === end ? `the window ${start}` : `the window from ${start} to ${end}`;
}

/** The steps of a first request, or of its halves where it hits a cap, and of theirs. */
export async function* halving(first: FirstRequest, read: ReadPages): AsyncGenerator<Step> {
  const cap = yield* read(first);
  if (cap) yield* halvesOf(first, cap, read);
}

async function* halvesOf({ window }: FirstRequest, cap: Cap, read: ReadPages): AsyncGenerator<Step> {
  const [early, late] = (window?.range.halves(window) ?? []).map((half) => {
    const request = window?.at(half);
    return request?.window && { ...request, window: { ...request.window, cap } };
  });
  if (!window || !early || !late || !cap.isHalved) return;
  const earlyCap = yield* read(early);
  if (!earlyCap || cap.total === undefined || earlyCap.total !== cap.total) {
    if (earlyCap) yield* halvesOf(early, earlyCap, read);
    return yield* halving(late, read);
  }
  // Either the later half is empty, or the server pays no heed to the window and halving would never end.
  const lateCap = yield* read(late);
  if (lateCap?.total === cap.total) return yield { error: ignoredWindow(window, cap.total) };
  yield* halvesOf(early, earlyCap, read);
  if (lateCap) yield* halvesOf(late, lateCap, read);
}

const ignoredWindow = (window: RequestWindow, total: number): PenstockError =>
  new PenstockError(
    `Both halves of ${describeWindow(window)} state its total of ${formatCount(total)} rows, so the server does not filter by the window. Check the names of the parameters that send $window, and window.format.`,
    { field: 'window' },
  );
