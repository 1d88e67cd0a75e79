export interface AskedWait {
  milliseconds: number;
  /** The header that asked for it, as people spell it. */
  header: string;
}

const RATE_LIMIT_PREFIXES = ['x-ratelimit', 'x-rate-limit', 'ratelimit'];
/** A Date header is good to a second, and takes time to arrive. */
const CLOCK_TOLERANCE_MS = 2000;

// A repeated header comes joined by commas.
const numberIn = (text: string | undefined): number | undefined => {
  const literal = /^\s*(-?\d+(?:\.\d+)?)\s*(?:,|$)/.exec(text ?? '')?.[1];
  return literal === undefined ? undefined : Number(literal);
};

/** `Date.parse` finds a date in almost anything, and takes one without a zone for local time. */
function instantIn(text: string | undefined): number | undefined {
  if (text === undefined || !/\d\d:\d\d/.test(text)) return undefined;
  const instant = Date.parse(/ \d{4}$/.test(text) ? `${text} GMT` : text);
  return Number.isNaN(instant) ? undefined : instant;
}

/** The seconds until each spent limit resets: `"name";r=0;t=2` for each, or an earlier draft's `remaining=0, reset=2`. */
function spentLimitsIn(header: string | undefined): number[] {
  if (header === undefined) return [];
  const text = header.replace(/"[^"]*"/g, '');
  return (/\bremaining\s*=/i.test(text) ? [text] : text.split(',')).flatMap((limit) => {
    const reset = /\b(?:t|reset)\s*=\s*(\d+(?:\.\d+)?)/i.exec(limit)?.[1];
    return reset !== undefined && /\b(?:r|remaining)\s*=\s*0(?![\d.])/i.test(limit) ? Number(reset) : [];
  });
}

/** How long a reply asks its client to stay away, if it does. An instant is read on the server's own clock. */
export function askedWait(headers: Record<string, string>, now = Date.now()): AskedWait | undefined {
  const until = (instant: number | undefined): number | undefined => {
    if (instant === undefined) return undefined;
    const theirs = instantIn(headers.date) ?? now;
    return instant - (Math.abs(theirs - now) > CLOCK_TOLERANCE_MS ? theirs : now);
  };
  const waits: AskedWait[] = [];
  const add = (header: string, milliseconds: number | undefined): void => {
    if (milliseconds !== undefined) waits.push({ header, milliseconds: Math.max(0, Math.ceil(milliseconds)) });
  };

  const retryAfter = headers['retry-after'];
  if (retryAfter !== undefined) {
    const seconds = numberIn(retryAfter);
    add('Retry-After', seconds === undefined ? (until(instantIn(retryAfter)) ?? 0) : seconds * 1000);
  }
  for (const prefix of RATE_LIMIT_PREFIXES) {
    if (numberIn(headers[`${prefix}-remaining`]) !== 0) continue;
    const header = `${prefix}-reset`;
    const reset = numberIn(headers[header]);
    if (reset === undefined) add(header, until(instantIn(headers[header])));
    else add(header, reset < 1e9 ? reset * 1000 : until(reset < 1e12 ? reset * 1000 : reset));
  }
  for (const seconds of spentLimitsIn(headers.ratelimit)) add('RateLimit', seconds * 1000);
  return waits.sort((a, b) => b.milliseconds - a.milliseconds)[0];
}
