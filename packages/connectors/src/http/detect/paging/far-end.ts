import { isOneOf, OFFSET_PARAMETERS, PAGE_PARAMETERS } from '../../conventions.ts';
import { settableIn, withParameter } from '../parameters.ts';
import { unlessOutOfRequests } from '../prober.ts';
import { conditions, onlyWhile } from './conditions.ts';
import { END_STATUSES, isCap, withPaging } from './endings.ts';
import { offersIn } from './offers.ts';
import { isCounting, type Plan, type Scene, sceneOf, type Trial } from './plan.ts';
import { countIn } from './signs.ts';

const FAR_PAGE = 1_000_000;
const USUAL_END_STATUSES = [404, 416];

/** Where the rehearsal did not reach the end, one request far past it shows how the server ends. */
export async function withFarEnd(scene: Scene, trial: Trial): Promise<Trial> {
  const { plan, rehearsal } = trial;
  const { paging } = plan;
  if (rehearsal.end !== 'cut' || paging.hasMorePath || (paging.type === 'expression' && plan.slot)) return trial;
  const { pageCount, total } = scene.signs;
  const size = Math.max(1, scene.first.rows.length);
  const hasTotal = (paging.totalPath ?? paging.totalHeader) !== undefined;
  const pages = countIn(pageCount) ?? (hasTotal ? Math.ceil((countIn(total) ?? 0) / size) : FAR_PAGE);
  const second = { ...scene.request, url: rehearsal.samples[1]?.url ?? scene.request.url };
  const inLink = settableIn(second).find(
    ({ key, value }) => isOneOf([...PAGE_PARAMETERS, ...OFFSET_PARAMETERS], key) && /^\d+$/.test(String(value)),
  );
  const counter = isCounting(plan) ? plan.slot : inLink;
  const stopping = (condition: string | undefined): Plan | undefined =>
    condition ? onlyWhile(scene, plan, condition) : undefined;
  const isOwnCounter = counter !== undefined && (plan.slot === undefined || plan.slot.param === counter.param);
  if (!isOwnCounter) {
    // Numbers as cursors often end with 0 or -1, which would start the list again.
    const isNumber =
      paging.type === 'cursor' && scene.signs.facts.some((fact) => fact.path === paging.path && countIn(fact));
    return { plan: (isNumber && stopping(conditions(scene, plan).isCursor)) || plan, rehearsal };
  }

  const start = paging.type === 'page' || paging.type === 'offset' ? (paging.start ?? 0) : undefined;
  const countsPages = start === undefined ? isOneOf(PAGE_PARAMETERS, inLink?.key ?? '') : paging.type === 'page';
  const past = (start ?? 1) + pages * (countsPages ? 1 : size);
  const request = withParameter(start === undefined ? second : (plan.request ?? scene.request), counter, past);
  const isHome = new URL(request.url).origin === new URL(scene.request.url).origin;
  const far = isHome ? await unlessOutOfRequests(sceneOf(scene.source, request, [])) : undefined;
  const seen = { ...rehearsal, samples: [...rehearsal.samples, ...(far ? [far.first] : [])] };
  const isEmpty = far?.first.page !== undefined && far.first.rows.length === 0;
  if (start === undefined) {
    // Such a server may link to one page too many.
    if (far?.first.status === 404 && !hasTotal && !isCap(far.first))
      return { plan: withPaging(plan, { endStatus: [404] }), rehearsal: seen };
    const offersForEver = isEmpty && offersIn(far).some(({ plain, dormant }) => plain && !dormant);
    return { plan: (offersForEver && stopping(conditions(scene, plan).hasRows)) || plan, rehearsal: seen };
  }
  if (hasTotal || isEmpty) return { plan, rehearsal: seen };
  const statuses = far
    ? END_STATUSES.filter((status) => status === far.first.status && !isCap(far.first))
    : USUAL_END_STATUSES;
  const byStatus = statuses.length ? withPaging(plan, { endStatus: statuses }) : undefined;
  const byCount = far?.first.status === 404 ? undefined : stopping(conditions(scene, plan).hasPagesLeft);
  return { plan: byCount ?? byStatus ?? plan, rehearsal: seen };
}
