import type { Entry } from '@penstock/tables';

/** What is to be done with a row. */
export const STEP = {
  send: 0,
  /** The destination has it. */
  skip: 1,
  /** Sent again under a new idempotency key, since the server would answer the old one with the same refusal. */
  renew: 2,
  update: 3,
  remove: 4,
  /** In doubt, until it is resent. */
  wait: 5,
  /** Changed since it was delivered, until it is resent. */
  withhold: 6,
  /** Another run has sent it, or a newer version. */
  replaced: 7,
} as const;

export type Step = (typeof STEP)[keyof typeof STEP];

export interface Rules {
  /** A row that arrives twice does no harm. */
  repeatsAreSafe: boolean;
  /** A row that has changed since it was delivered is a new version, which goes out. */
  sendsVersions: boolean;
  /** Rows that attempts before this one left in doubt go again. */
  resendBefore: number;
  /** Of a sync: whether it has a request for a changed row. */
  updates?: boolean;
}

/** The step for a row that is not settled. One in doubt that has to `wait` may still go again under its token. */
export function stepOf(entry: Entry, rules: Rules): Step {
  const { state, status, attempt } = entry;
  if (entry.replaced) return STEP.replaced;
  if (entry.gone) return STEP.remove;
  if (state === 'changed') return rules.repeatsAreSafe || rules.sendsVersions ? STEP.send : STEP.withhold;
  if (entry.isHeld && rules.updates) return STEP.update;
  const isInDoubt = state === 'unknown' && (!entry.isHeld || entry.action === 'removed');
  if (isInDoubt) return rules.repeatsAreSafe || (attempt ?? 0) < rules.resendBefore ? STEP.send : STEP.wait;
  if (entry.isHeld) return STEP.skip;
  return state === 'refused' && (status ?? 400) < 300 ? STEP.renew : STEP.send;
}
