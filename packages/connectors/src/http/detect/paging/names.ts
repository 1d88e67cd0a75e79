import { type Json, valueAt } from '@penstock/model';
import { type Slot, withParameter } from '../parameters.ts';
import { type Candidate, hasNoNewRows, hasSameRows, type Outcome, type Plan, type Probe, seemsWhole } from './plan.ts';

type Attempt = (candidate: Candidate, plan: Plan) => Promise<Outcome | undefined>;

const TURNS_WITHOUT_SUSPICION = 4;
const MARKED = /^[_$]/;
const NONSENSE = { param: 'penstock_probe', in: 'query' } as const;

export async function firstOf<Item, Result>(
  items: Item[],
  attempt: (item: Item) => Promise<Result | undefined> | undefined,
): Promise<Result | undefined> {
  for (const item of items) {
    const result = await attempt(item);
    if (result !== undefined) return result;
  }
  return undefined;
}

/** Finds which of a candidate's many parameter names the server knows, in few requests. */
export class NameFinder {
  /** The server refuses names that it does not know, or filters by them. */
  private isStrict: boolean | undefined;
  /** It takes them for columns to filter by, and so marks its own parameters, as in `_page`. */
  private filters = false;

  constructor(
    private readonly probe: Probe,
    private readonly attempt: Attempt,
  ) {}

  likely(candidates: Candidate[]): Promise<Outcome | undefined> {
    return firstOf(candidates, (candidate) =>
      firstOf(candidate.plans.slice(0, candidate.likely), (plan) => this.unlessFilter(candidate, plan)),
    );
  }

  /** Where a server filters by a name, even the first page is empty. Seeing that takes fewer requests than an attempt. */
  private async unlessFilter(candidate: Candidate, plan: Plan): Promise<Outcome | undefined> {
    const { slot, paging } = plan;
    const { request, source, first } = this.probe;
    const start =
      'start' in paging ? paging.start : 'field' in paging ? valueAt(first.rows[0] ?? {}, paging.field) : undefined;
    if (slot?.in !== 'query' || MARKED.test(slot.param) || start === undefined || candidate.value === undefined)
      return this.attempt(candidate, plan);
    const isEmpty = async (at: Slot, value: Json): Promise<boolean> => {
      const { page, rows } = await source.sample(withParameter(request, at, value));
      return page !== undefined && rows.length === 0;
    };
    const isSuspect = (this.filters || (await isEmpty(slot, candidate.value))) && (await isEmpty(slot, start));
    if (!isSuspect || !(await isEmpty(NONSENSE, 1))) return this.attempt(candidate, plan);
    this.isStrict = true;
    this.filters = true;
    return undefined;
  }

  async others(candidates: Candidate[]): Promise<Outcome | undefined> {
    const found = await firstOf(candidates, (candidate) =>
      this.together(candidate, candidate.plans.slice(candidate.likely)),
    );
    return found ?? (this.isStrict ? this.inTurns(candidates) : undefined);
  }

  /** Whether setting these plans' parameters makes a difference that any made-up name would not. */
  async acts(plans: Plan[], value: Json): Promise<boolean> {
    const { probe } = this;
    if (this.isStrict) return false;
    const request = plans.reduce(
      (changed, { slot }) => (slot ? withParameter(changed, slot, value) : changed),
      probe.request,
    );
    const sample = await probe.source.sample(request, { mayBreak: true });
    if (hasSameRows(probe, sample)) return false;
    // A server that pages only when asked to answers with a part of what it gave.
    const isPart = sample.rows.length > 1 && hasNoNewRows(probe, sample);
    if (sample.rows.length > 0) return !(isPart && seemsWhole(probe));
    // A server may be strict about its body and ignore its query.
    const place = plans[0]?.slot?.in;
    const nonsense = place === 'body' || place === 'form' ? { ...NONSENSE, in: place } : NONSENSE;
    this.isStrict ??= !hasSameRows(probe, await probe.source.sample(withParameter(probe.request, nonsense, 1)));
    return !this.isStrict;
  }

  /** Most servers ignore what they do not know, so one request rules out many names, and halving finds the one. */
  private async together(candidate: Candidate, plans: Plan[], isKnownToAct = false): Promise<Outcome | undefined> {
    const [only] = plans;
    if (plans.length <= 1) return only && this.attempt(candidate, only);
    const value = candidate.value ?? null;
    if (!isKnownToAct && !(await this.acts(plans, value))) return undefined;
    const middle = Math.ceil(plans.length * 0.4);
    const [front, back] = [plans.slice(0, middle), plans.slice(middle)];
    if (!(await this.acts(front, value))) return this.isStrict ? undefined : this.together(candidate, back, true);
    return (await this.together(candidate, front, true)) ?? this.together(candidate, back);
  }

  /** One name at a time. Offsets come early, as they have the most names in common use. */
  private inTurns(candidates: Candidate[]): Promise<Outcome | undefined> {
    const tries = candidates.flatMap((candidate) =>
      candidate.plans
        .slice(candidate.likely)
        .map((plan, at) => ({ candidate, plan, rank: plan.paging.type === 'offset' ? at : 3 * at + 4 })),
    );
    const isLikelier = ({ slot }: Plan): number => Number(this.filters && slot?.param.startsWith('_') === true);
    tries.sort((one, other) => isLikelier(other.plan) - isLikelier(one.plan) || one.rank - other.rank);
    return firstOf(seemsWhole(this.probe) ? tries.slice(0, TURNS_WITHOUT_SUSPICION) : tries, ({ candidate, plan }) =>
      this.unlessFilter(candidate, plan),
    );
  }
}
