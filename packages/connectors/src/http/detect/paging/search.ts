import { valueAt } from '@penstock/model';
import { withParameter } from '../parameters.ts';
import { isList } from '../place.ts';
import { OutOfRequests, unlessOutOfRequests } from '../prober.ts';
import { calibrated, shiftsBy } from './calibrate.ts';
import { guarded, tryOut } from './endings.ts';
import { withFarEnd } from './far-end.ts';
import { guessesFor } from './guesses.ts';
import { byHabit } from './habits.ts';
import { firstOf, NameFinder } from './names.ts';
import { offersIn } from './offers.ts';
import { isCounting, isTail, type Lead, type Outcome, type Plan, pastedSize, type Scene, seemsWhole } from './plan.ts';
import { hasSecondPage, isSound, rehearse } from './rehearsal.ts';
import { withSmallerPages } from './sizes.ts';
import { slotFor } from './slots.ts';

/** Tries of a request that may write, to find where its cursor goes. */
const MOST_REPEATS = 5;

/** Tries the leads in turn until one is proved. Short of that, it gives the best that it met, if anything. */
export class PagingSearch {
  /** Every lead was followed to its end. */
  private wasThorough = false;
  private best: Outcome | undefined;
  private readonly offers: Lead[];
  private readonly names: NameFinder;

  constructor(
    private readonly scene: Scene,
    /** Not worth fetching again for a guess. */
    private readonly isFile = false,
  ) {
    this.offers = offersIn(scene);
    this.names = new NameFinder(scene, (lead, plan) => this.attempt(lead, plan));
  }

  async run(): Promise<Outcome | undefined> {
    const found = await unlessOutOfRequests(this.prove().then((outcome) => ({ outcome })));
    this.wasThorough = found !== undefined;
    const outcome = found?.outcome ?? this.best ?? (await this.onTrust());
    if (outcome?.proof !== 'pages' || !this.scene.mayRepeat) return outcome;
    return { ...outcome, ...(await withFarEnd(this.scene, outcome)) };
  }

  private async prove(): Promise<Outcome | undefined> {
    const { request, first, signs, source, mayRepeat } = this.scene;
    if (!mayRepeat) return request.method === 'POST' ? this.followOffers() : undefined;
    const offered = await this.followOffers();
    if (offered || first.rows.length === 0 || !isList(source.place)) return offered;
    if (this.isFile && !signs.saysMore) return undefined;
    const { names } = this;
    const guesses = guessesFor(this.scene);
    const dormant = signs.saysMore ? [] : this.offers.filter((lead) => lead.dormant && lead.plain);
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
    const { mayRepeat, signs } = this.scene;
    const live = this.offers.filter(({ dormant }) => !dormant);
    if (mayRepeat) {
      const worthMore = live.filter(({ plain }) => plain || signs.saysMore !== false).slice(0, 1);
      return (await this.names.likely(live)) ?? this.names.others(worthMore);
    }
    // The reply of a write may hold a token too, so it has to be plain that this one is for a next page.
    const leads = live.filter(({ plain }) => plain || signs.saysMore);
    const tries = leads.flatMap((lead) => lead.plans.map((plan) => ({ lead, plan })));
    return firstOf(tries.slice(0, MOST_REPEATS), ({ lead, plan }) => this.attempt(lead, plan));
  }

  private async attempt(lead: Lead, guessed: Plan): Promise<Outcome | undefined> {
    const { scene } = this;
    const isOffered = this.offers.includes(lead);
    if (isOffered && lead.dormant) {
      if (!(await this.names.acts([guessed], lead.value ?? null))) return undefined;
      const trial = await tryOut(scene, guessed, true);
      return isSound(trial.rehearsal) ? { ...trial, lead, proof: 'parameter' } : undefined;
    }
    const plan = await calibrated(scene, guessed);
    if (!plan) return undefined;
    const isLink = isOffered && !plan.slot;
    const trial = await tryOut(scene, plan, isCounting(plan) || (isLink && !scene.signs.saysMore));
    const { rehearsal } = trial;
    if (hasSecondPage(rehearsal)) {
      const outcome: Outcome = { ...trial, lead, proof: 'pages' };
      // No other way to count will get past a cap.
      if (isSound(rehearsal) || (isCounting(plan) && rehearsal.end === 'refused')) return outcome;
      // It does page this way; the finding will say what goes wrong further on.
      const isRight = rehearsal.end !== 'repeats' || isLink;
      if (isRight && rehearsal.rows > (this.best?.rehearsal.rows ?? 0)) this.best = outcome;
      return undefined;
    }
    if (rehearsal.end === 'cut' && scene.source.tools.prober.left === 0) throw new OutOfRequests();
    if (!isSound(rehearsal) || scene.signs.saysMore) return undefined;
    const outcome: Outcome = { ...trial, lead, proof: 'parameter' };
    const later = rehearsal.samples.slice(1);
    const wentOn = later.length > 0 && later.every(({ page, rows }) => page && rows.length === 0);
    if (isCounting(plan) || isLink || ((isOffered || !plan.slot) && wentOn)) return outcome;
    if (plan.paging.type === 'field' && later[0] && isTail(scene, later[0])) this.best ??= outcome;
    // Rows may still lie before the first one, so the search goes on.
    const firstId = plan.paging.type === 'field' ? valueAt(scene.first.rows[0] ?? {}, plan.paging.field) : undefined;
    const mayAct = firstId !== undefined && !this.best && (wentOn || later.length === 0);
    if (mayAct && plan.slot && (await shiftsBy(scene, plan.slot, firstId))) this.best = outcome;
    return undefined;
  }

  /** Some servers heed a page or offset only beside a size. */
  private withSizeGiven(guesses: Lead[]): Promise<Outcome | undefined> | undefined {
    const { scene } = this;
    if (seemsWhole(scene) || pastedSize(scene)) return undefined;
    return firstOf(guesses, (lead) => {
      const [plan] = lead.plans;
      if (!plan || !isCounting(plan)) return undefined;
      const size = slotFor(scene, plan.paging.type === 'page' ? 'per_page' : 'limit');
      if (!size || plan.request) return undefined;
      const request = withParameter(scene.request, size, scene.first.rows.length);
      return new PagingSearch({ ...scene, request }).attempt(lead, { ...plan, request });
    });
  }

  /** Today's only page may be several tomorrow. Asking for smaller pages shows how they would follow each other. */
  private async withSmallerPages(): Promise<Outcome | undefined> {
    const small = await withSmallerPages(this.scene);
    if (!small) return undefined;
    const search = new PagingSearch(small);
    // A request of its own would keep the small size.
    const guesses = guessesFor(small).filter(({ plans }) => plans[0]?.slot && !plans[0].request);
    const found =
      (await search.followOffers()) ?? (small.signs.saysMore ? await search.names.likely(guesses) : undefined);
    if (found?.proof !== 'pages') return undefined;
    const trial = await tryOut(this.scene, found.plan, true);
    return isSound(trial.rehearsal) ? { ...found, ...trial, proof: 'small-pages' } : undefined;
  }

  /** What the reply plainly names is set even unproved: if it is wrong, a run stops rather than give a part. */
  private async onTrust(): Promise<Outcome | undefined> {
    const { scene } = this;
    const { mayRepeat } = scene;
    const hasList = isList(scene.source.place);
    // Guesses that were tried on a source with more rows are known to be wrong.
    const mayGuess =
      hasList && (mayRepeat ? !scene.signs.saysMore || !this.wasThorough : scene.request.method === 'POST');
    for (const lead of [...this.offers, ...byHabit(scene), ...(mayGuess ? guessesFor(scene) : [])]) {
      const [bare] = lead.plans;
      if (!bare || !lead.plain || (lead.dormant && (scene.signs.saysMore || !hasList))) continue;
      const isDue = this.offers.includes(lead) ? !lead.dormant : scene.signs.saysMore === true;
      if (!mayRepeat || isDue) {
        const plan = guarded(scene, bare);
        return { plan, lead, proof: 'none', rehearsal: await rehearse(scene, plan, 1) };
      }
      const trial = await tryOut(scene, bare, true);
      if (trial.rehearsal.end === 'clean') return { ...trial, lead, proof: 'none' };
    }
    return undefined;
  }
}
