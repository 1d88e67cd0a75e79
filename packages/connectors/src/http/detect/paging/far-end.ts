import { isOneOf, OFFSET_PARAMETERS, PAGE_PARAMETERS } from '../../conventions.ts';
import { settableIn, withParameter } from '../parameters.ts';
import { unlessOutOfRequests } from '../probe-client.ts';
import { conditions, onlyWhile } from './conditions.ts';
import { END_STATUSES, isCap, withPaging } from './endings.ts';
import { offersIn } from './offers.ts';
import { isCounting, type Plan, type Probe, probeOf, type VerifiedPlan } from './plan.ts';
import { countIn } from './signs.ts';

const FAR_PAGE = 1_000_000;
const USUAL_END_STATUSES = [404, 416];

/** Where the verification did not reach the end, one request far past it shows how the server ends. */
export async function withFarEnd(probe: Probe, verified: VerifiedPlan): Promise<VerifiedPlan> {
  const { plan, verification } = verified;
  const { paging } = plan;
  if (verification.end !== 'cut' || paging.hasMorePath || (paging.type === 'expression' && plan.slot)) return verified;
  const { pageCount, total } = probe.signs;
  const size = Math.max(1, probe.first.rows.length);
  const hasTotal = (paging.totalPath ?? paging.totalHeader) !== undefined;
  const pages = countIn(pageCount) ?? (hasTotal ? Math.ceil((countIn(total) ?? 0) / size) : FAR_PAGE);
  const second = { ...probe.request, url: verification.samples[1]?.url ?? probe.request.url };
  const inLink = settableIn(second).find(
    ({ key, value }) => isOneOf([...PAGE_PARAMETERS, ...OFFSET_PARAMETERS], key) && /^\d+$/.test(String(value)),
  );
  const counter = isCounting(plan) ? plan.slot : inLink;
  const stopping = (condition: string | undefined): Plan | undefined =>
    condition ? onlyWhile(probe, plan, condition) : undefined;
  const isOwnCounter = counter !== undefined && (plan.slot === undefined || plan.slot.param === counter.param);
  if (!isOwnCounter) {
    // Numbers as cursors often end with 0 or -1, which would start the list again.
    const isNumber =
      paging.type === 'cursor' && probe.signs.facts.some((fact) => fact.path === paging.path && countIn(fact));
    return { plan: (isNumber && stopping(conditions(probe, plan).isCursor)) || plan, verification };
  }

  const start = paging.type === 'page' || paging.type === 'offset' ? (paging.start ?? 0) : undefined;
  const countsPages = start === undefined ? isOneOf(PAGE_PARAMETERS, inLink?.key ?? '') : paging.type === 'page';
  const past = (start ?? 1) + pages * (countsPages ? 1 : size);
  const request = withParameter(start === undefined ? second : (plan.request ?? probe.request), counter, past);
  const isHome = new URL(request.url).origin === new URL(probe.request.url).origin;
  const far = isHome ? await unlessOutOfRequests(probeOf(probe.source, request, [])) : undefined;
  const seen = { ...verification, samples: [...verification.samples, ...(far ? [far.first] : [])] };
  const isEmpty = far?.first.page !== undefined && far.first.rows.length === 0;
  if (start === undefined) {
    // Such a server may link to one page too many.
    if (far?.first.status === 404 && !hasTotal && !isCap(far.first))
      return { plan: withPaging(plan, { endStatus: [404] }), verification: seen };
    const offersForEver = isEmpty && offersIn(far).some(({ plain, dormant }) => plain && !dormant);
    return { plan: (offersForEver && stopping(conditions(probe, plan).hasRows)) || plan, verification: seen };
  }
  if (hasTotal || isEmpty) return { plan, verification: seen };
  const statuses = far
    ? END_STATUSES.filter((status) => status === far.first.status && !isCap(far.first))
    : USUAL_END_STATUSES;
  const byStatus = statuses.length ? withPaging(plan, { endStatus: statuses }) : undefined;
  const byCount = far?.first.status === 404 ? undefined : stopping(conditions(probe, plan).hasPagesLeft);
  return { plan: byCount ?? byStatus ?? plan, verification: seen };
}
