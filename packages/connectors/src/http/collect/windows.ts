import { hashParts } from '@penstock/engine/runtime';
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

/** What the server said of one window. */
interface Reading {
  cap: Cap | undefined;
  total: number | undefined;
}

async function* reading(
  first: FirstRequest,
  read: ReadPages,
  shown = (step: Step) => step,
): AsyncGenerator<Step, Reading> {
  const steps = read(first);
  let total: number | undefined;
  try {
    for (;;) {
      const next = await steps.next();
      if (next.done) return { cap: next.value, total: next.value ? next.value.total : total };
      total = next.value.paging?.total;
      yield shown({ ...next.value, asked: first.window });
    }
  } finally {
    await steps.return(undefined);
  }
}

/** The steps of a first request, or of its halves where it hits a cap, and of theirs. */
export async function* halving(first: FirstRequest, read: ReadPages): AsyncGenerator<Step> {
  yield* halvesOf(first, first.window ? (yield* reading(first, read)).cap : yield* read(first), read);
}

async function* halvesOf(first: FirstRequest, cap: Cap | undefined, read: ReadPages): AsyncGenerator<Step> {
  const { window } = first;
  if (!window || !cap?.isHalved) return;
  const knowingCap = (part: TimeWindow): FirstRequest => {
    const request = window.at(part);
    return { ...request, window: request.window && { ...request.window, cap } };
  };
  const [early, late] = (window.range.halves(window) ?? []).map(knowingCap);
  if (!early || !late) return;
  const one = yield* reading(early, read);
  // Either the later half is empty, or the server pays no heed to the window and halving would never end.
  const isSuspect = cap.total !== undefined && one.cap?.total === cap.total;
  if (!isSuspect) yield* halvesOf(early, one.cap, read);
  const other = yield* reading(late, read);
  if (isSuspect && other.cap?.total === cap.total) return yield { error: ignoredWindow(window, cap.total ?? 0) };
  if (isSuspect) yield* halvesOf(early, one.cap, read);
  yield* halvesOf(late, other.cap, read);

  if (cap.total === undefined || one.total === undefined || other.total === undefined) return;
  const sum = one.total + other.total;
  if (sum >= cap.total) return;
  // Rows may have left the window meanwhile, which only its total of now can tell.
  const again = { ...knowingCap(window), key: hashParts(first.key, 'again') };
  const now = yield* reading(again, read, ({ sent, error }) => ({ sent, error }));
  const total = Math.min(cap.total, now.total ?? cap.total);
  if (sum < total) yield lostAtEdge(window, total, sum);
}

function lostAtEdge(window: RequestWindow, total: number, sum: number): Step {
  const why = `${describeWindow(window)} has ${formatCount(total)} rows, and its halves together have only ${formatCount(sum)}, so the server leaves out rows at their edge`;
  const remedy =
    'Use parameters that include the start, and set window.inclusive only if the server gives all of the last day or second that it is sent';
  const ending = { why, remedy, ground: 'total', inDoubt: true } as const;
  return { paging: { ending, rows: 0, total: total - sum, isKeyed: false, readings: 1 } };
}

const ignoredWindow = (window: RequestWindow, total: number): PenstockError =>
  new PenstockError(
    `Both halves of ${describeWindow(window)} state its total of ${formatCount(total)} rows, so the server does not filter by the window. Check the names of the parameters that send $window, and window.format.`,
    { field: 'window' },
  );
