import { valueAt } from '@penstock/model';
import { withParameter } from '../parameters.ts';
import { isList } from '../place.ts';
import { OutOfRequests, unlessOutOfRequests } from '../probe-client.ts';
import { calibrated, shiftsBy } from './calibrate.ts';
import { guarded, verifyWithEnding } from './endings.ts';
import { byFamily } from './families.ts';
import { withFarEnd } from './far-end.ts';
import { guessesFor } from './guesses.ts';
import { firstOf, NameFinder } from './names.ts';
import { offersIn } from './offers.ts';
import {
  type Candidate,
  isCounting,
  isTail,
  type Outcome,
  type Plan,
  type Probe,
  pastedSize,
  seemsWhole,
} from './plan.ts';
import { withSmallerPages } from './sizes.ts';
import { slotFor } from './slots.ts';
import { hasSecondPage, isSound, verify } from './verify.ts';

/** Tries of a request that may write, to find where its cursor goes. */
const MOST_REPEATS = 5;

/** Tries the candidates in turn until one is proved. Short of that, it gives the best that it met, if anything. */
export class PagingSearch {
  /** Every candidate was followed to its end. */
  private wasThorough = false;
  private best: Outcome | undefined;
  private readonly offers: Candidate[];
  private readonly names: NameFinder;

  constructor(
    private readonly probe: Probe,
    /** Not worth fetching again for a guess. */
    private readonly isFile = false,
  ) {
    this.offers = offersIn(probe);
    this.names = new NameFinder(probe, (candidate, plan) => this.attempt(candidate, plan));
  }

  async run(): Promise<Outcome | undefined> {
    const found = await unlessOutOfRequests(this.prove().then((outcome) => ({ outcome })));
    this.wasThorough = found !== undefined;
    const outcome = found?.outcome ?? this.best ?? (await this.onTrust());
    if (outcome?.proof !== 'pages' || !this.probe.mayRepeat) return outcome;
    return { ...outcome, ...(await withFarEnd(this.probe, outcome)) };
  }

  private async prove(): Promise<Outcome | undefined> {
    const { request, first, signs, source, mayRepeat } = this.probe;
    if (!mayRepeat) return request.method === 'POST' ? this.followOffers() : undefined;
    const offered = await this.followOffers();
    if (offered || first.rows.length === 0 || !isList(source.place)) return offered;
    if (this.isFile && !signs.saysMore) return undefined;
    const { names } = this;
    const guesses = guessesFor(this.probe);
    const dormant = signs.saysMore ? [] : this.offers.filter((candidate) => candidate.dormant && candidate.plain);
    const cursors = dormant.filter(({ plans }) => plans[0]?.slot).slice(0, 1);
    const smaller = (): Promise<Outcome | undefined> => this.withSmallerPages();
    const [likely, others] = [() => names.likely(guesses), () => names.others(guesses)];
    const withDormant = [smaller, () => names.likely(cursors), likely, () => names.others(cursors)];
    const without =
      signs.saysMore === false
        ? [smaller, likely, others]
        : [likely, others, () => this.withSizeGiven(guesses), ...(signs.saysMore ? [] : [smaller])];
    return firstOf(dormant.length ? withDormant : without, (step) => step());
  }

  private async followOffers(): Promise<Outcome | undefined> {
    const { mayRepeat, signs } = this.probe;
    const live = this.offers.filter(({ dormant }) => !dormant);
    if (mayRepeat) {
      const worthMore = live.filter(({ plain }) => plain || signs.saysMore !== false).slice(0, 1);
      return (await this.names.likely(live)) ?? this.names.others(worthMore);
    }
    // The reply of a write may hold a token too, so it has to be plain that this one is for a next page.
    const candidates = live.filter(({ plain }) => plain || signs.saysMore);
    const tries = candidates.flatMap((candidate) => candidate.plans.map((plan) => ({ candidate, plan })));
    return firstOf(tries.slice(0, MOST_REPEATS), ({ candidate, plan }) => this.attempt(candidate, plan));
  }

  private async attempt(candidate: Candidate, guessed: Plan): Promise<Outcome | undefined> {
    const { probe } = this;
    const isOffered = this.offers.includes(candidate);
    if (isOffered && candidate.dormant) {
      if (!(await this.names.acts([guessed], candidate.value ?? null))) return undefined;
      const verified = await verifyWithEnding(probe, guessed, true);
      return isSound(verified.verification) ? { ...verified, candidate, proof: 'parameter' } : undefined;
    }
    const plan = await calibrated(probe, guessed);
    if (!plan) return undefined;
    const isLink = isOffered && !plan.slot;
    const verified = await verifyWithEnding(probe, plan, isCounting(plan) || (isLink && !probe.signs.saysMore));
    const { verification } = verified;
    if (hasSecondPage(verification)) {
      const outcome: Outcome = { ...verified, candidate, proof: 'pages' };
      // No other way to count will get past a cap.
      if (isSound(verification) || (isCounting(plan) && verification.end === 'refused')) return outcome;
      // It does page this way; the finding will say what goes wrong further on.
      const isRight = verification.end !== 'repeats' || isLink;
      if (isRight && verification.rows > (this.best?.verification.rows ?? 0)) this.best = outcome;
      return undefined;
    }
    if (verification.end === 'cut' && probe.source.tools.probeClient.left === 0) throw new OutOfRequests();
    if (!isSound(verification) || probe.signs.saysMore) return undefined;
    const outcome: Outcome = { ...verified, candidate, proof: 'parameter' };
    const later = verification.samples.slice(1);
    const wentOn = later.length > 0 && later.every(({ page, rows }) => page && rows.length === 0);
    if (isCounting(plan) || isLink || ((isOffered || !plan.slot) && wentOn)) return outcome;
    if (plan.paging.type === 'field' && later[0] && isTail(probe, later[0])) this.best ??= outcome;
    // Rows may still lie before the first one, so the search goes on.
    const firstId = plan.paging.type === 'field' ? valueAt(probe.first.rows[0] ?? {}, plan.paging.field) : undefined;
    const mayAct = firstId !== undefined && !this.best && (wentOn || later.length === 0);
    if (mayAct && plan.slot && (await shiftsBy(probe, plan.slot, firstId))) this.best = outcome;
    return undefined;
  }

  /** Some servers heed a page or offset only beside a size. */
  private withSizeGiven(guesses: Candidate[]): Promise<Outcome | undefined> | undefined {
    const { probe } = this;
    if (seemsWhole(probe) || pastedSize(probe)) return undefined;
    return firstOf(guesses, (candidate) => {
      const [plan] = candidate.plans;
      if (!plan || !isCounting(plan)) return undefined;
      const size = slotFor(probe, plan.paging.type === 'page' ? 'per_page' : 'limit');
      if (!size || plan.request) return undefined;
      const request = withParameter(probe.request, size, probe.first.rows.length);
      return new PagingSearch({ ...probe, request }).attempt(candidate, { ...plan, request });
    });
  }

  /** Today's only page may be several tomorrow. RequestContext for smaller pages shows how they would follow each other. */
  private async withSmallerPages(): Promise<Outcome | undefined> {
    const small = await withSmallerPages(this.probe);
    if (!small) return undefined;
    const search = new PagingSearch(small);
    // A request of its own would keep the small size.
    const guesses = guessesFor(small).filter(({ plans }) => plans[0]?.slot && !plans[0].request);
    const found =
      (await search.followOffers()) ?? (small.signs.saysMore ? await search.names.likely(guesses) : undefined);
    if (found?.proof !== 'pages') return undefined;
    const verified = await verifyWithEnding(this.probe, found.plan, true);
    return isSound(verified.verification) ? { ...found, ...verified, proof: 'small-pages' } : undefined;
  }

  /** What the reply plainly names is set even unproved: if it is wrong, a run stops rather than give a part. */
  private async onTrust(): Promise<Outcome | undefined> {
    const { probe } = this;
    const { mayRepeat } = probe;
    const hasList = isList(probe.source.place);
    // Guesses that were tried on a source with more rows are known to be wrong.
    const mayGuess =
      hasList && (mayRepeat ? !probe.signs.saysMore || !this.wasThorough : probe.request.method === 'POST');
    for (const candidate of [...this.offers, ...byFamily(probe), ...(mayGuess ? guessesFor(probe) : [])]) {
      const [bare] = candidate.plans;
      if (!bare || !candidate.plain || (candidate.dormant && (probe.signs.saysMore || !hasList))) continue;
      const isDue = this.offers.includes(candidate) ? !candidate.dormant : probe.signs.saysMore === true;
      if (!mayRepeat || isDue) {
        const plan = guarded(probe, bare);
        return { plan, candidate, proof: 'none', verification: await verify(probe, plan, 1) };
      }
      const verified = await verifyWithEnding(probe, bare, true);
      if (verified.verification.end === 'clean') return { ...verified, candidate, proof: 'none' };
    }
    return undefined;
  }
}
