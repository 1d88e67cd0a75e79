import type { PagingDocument } from '../../settings/paging.ts';
import { idColumn } from '../identity.ts';
import type { Sample } from '../source.ts';
import { conditions, onlyWhile } from './conditions.ts';
import { isCounting, type Plan, type Probe, type Verification, type VerifiedPlan } from './plan.ts';
import { countIn } from './signs.ts';
import { hasSecondPage, isEndless, isSound, verify } from './verify.ts';

export const NO_SUCH_PAGE = [404, 410, 416];
export const END_STATUSES = [400, 404, 410, 416, 422];
const PAST_THE_END = /number of pages|(?:total|available|last) (?:number|page|count)|pages available/i;
const NO_MORE = /out of (?:range|bounds)|no (?:more|such|results)|invalid page|not (?:exist|found)/i;
const CAP =
  /only the first|\bmax(?:imum)?\b|max_|\blimit|exceed|too (?:large|high|deep|many|far|big)|window|(?:less|lower|greater|more) than|at most|up to|upgrade|\bcap/i;

/** The server refuses to go further, which says nothing of how many rows there are. */
export const isCap = ({ refusal = '' }: Sample): boolean => CAP.test(refusal) && !PAST_THE_END.test(refusal);

/** After a full page, a refusal is the end only if its status or its words say so. */
const saysEnd = (sample: Sample): boolean =>
  !isCap(sample) &&
  (NO_SUCH_PAGE.includes(sample.status) || [PAST_THE_END, NO_MORE].some((words) => words.test(sample.refusal ?? '')));

export const withPaging = (
  plan: Plan,
  fields: Pick<PagingDocument, 'endStatus' | 'totalPath' | 'totalHeader' | 'hasMorePath'>,
): Plan => ({
  ...plan,
  paging: { ...plan.paging, ...fields },
});

/** The plan, held to the total and the has-more flag that the reply states. */
export function guarded({ signs: { total, more } }: Probe, plan: Plan): Plan {
  return withPaging(plan, {
    ...(more && !more.inHeader && { hasMorePath: more.path }),
    ...(total && (total.inHeader ? { totalHeader: total.path } : { totalPath: total.path })),
  });
}

function withoutTotal(plan: Plan): Plan {
  const { totalPath: _path, totalHeader: _header, ...paging } = plan.paging;
  return { ...plan, paging };
}

/** Verifies a plan and, where it reaches new rows but ends badly, finds the ending that fits the server. */
export async function verifyWithEnding(probe: Probe, bare: Plan, isTrusted = false): Promise<VerifiedPlan> {
  let plan = guarded(probe, bare);
  let verification = await verify(probe, plan);
  // A total that the rows outgrow was only the size of a page.
  if (verification.rows > (countIn(probe.signs.total) ?? Number.POSITIVE_INFINITY)) {
    plan = withoutTotal(plan);
    verification = await verify(probe, plan);
  }
  if (isFine(verification) || !(isTrusted || hasSecondPage(verification))) return { plan, verification };
  for (const remedy of remedies(probe, plan, verification)) {
    const again = await verify(probe, remedy);
    if (isFine(again) && again.rows >= verification.rows) return { plan: remedy, verification: again };
  }
  return { plan, verification };
}

const isFine = (verification: Verification): boolean => isSound(verification) && !isEndless(verification.samples);

function remedies(probe: Probe, plan: Plan, verification: Verification): Plan[] {
  const status = verification.samples.at(-1)?.status ?? 0;
  const stopping = Object.values(conditions(probe, plan)).flatMap(
    (condition) => (condition && onlyWhile(probe, plan, condition)) || [],
  );
  const isLoop = verification.end === 'broken' && verification.samples.length === 2 && probe.mayRepeat;
  if (verification.end !== 'refused')
    return [
      ...(isLoop ? asScroll(plan) : []),
      ...(verification.end === 'repeats' ? withKey(probe, plan) : []),
      ...stopping,
    ];
  // Where the server itself offered the page that it refuses, that may be a cap, and must not pass for the end.
  const wasShort = (verification.fresh.at(-1) ?? 0) < probe.first.rows.length;
  const last = verification.samples.at(-1);
  if (!wasShort && hasSecondPage(verification) && last && !saysEnd(last)) return stopping;
  const mayBeEnd =
    isCounting(plan) || plan.paging.type === 'field' || (hasSecondPage(verification) && (wasShort || status === 404));
  const byStatus =
    END_STATUSES.includes(status) && mayBeEnd && !plan.paging.hasMorePath
      ? [withPaging(plan, { endStatus: [status] })]
      : [];
  return probe.signs.pageCount && status !== 404 ? [...stopping, ...byStatus] : [...byStatus, ...stopping];
}

/** A run takes a row that two pages share once, if it knows the column that tells rows apart. */
function withKey({ first }: Probe, plan: Plan): Plan[] {
  const column = idColumn(first.rows);
  return column === undefined || column.includes('.') || isCounting(plan) ? [] : [{ ...plan, key: [column] }];
}

/** A cursor that the server moves by itself comes back the same. */
function asScroll({ paging, ...plan }: Plan): Plan[] {
  return paging.type === 'cursor' ? [{ ...plan, paging: { ...paging, scroll: true } }] : [];
}
