import { formatCount, plural } from '@penstock/model';
import type { PlainRequest } from '../../../importers/curl.ts';
import type { CollectorDocument } from '../../settings/nodes.ts';
import { type Finding, sentence, sure, unsure } from '../finding.ts';
import { isCap, NO_SUCH_PAGE } from './endings.ts';
import type { Outcome, Plan, Probe, Verification } from './plan.ts';
import { PagingSearch } from './search.ts';
import { countIn, describeFact } from './signs.ts';
import { withoutPaging } from './unpaged.ts';

export interface FoundPaging {
  settings: Pick<CollectorDocument, 'paging' | 'key'>;
  request: PlainRequest;
  /** A page past the last one may leave out the list of rows. */
  mayLackRows: boolean;
  outcome: Outcome | undefined;
  findings: Finding[];
}

const TROUBLES: Partial<Record<Verification['end'], string>> = {
  doubt: 'Paging ended before all stated rows had come, so a run will end incomplete.',
  refused: 'A later page was refused, so a run may stop there.',
  repeats: 'A page repeated rows of an earlier one, so the list may be changing or the pages may overlap.',
  broken: 'A later page led back to an earlier one or could not be read, so a run may stop there.',
};

export async function findPaging(probe: Probe, isFile: boolean): Promise<FoundPaging> {
  const search = new PagingSearch(probe, isFile);
  const outcome = await search.run();
  if (!outcome) return { ...(await withoutPaging(probe, isFile)), mayLackRows: false, outcome };
  const { plan, verification } = outcome;
  // Google leaves an empty list out.
  const omitsEmpty = plan.slot?.param === 'pageToken';
  return {
    settings: { paging: plan.paging, key: plan.key },
    request: plan.request ?? probe.request,
    mayLackRows:
      verification.samples.some(({ lacksRows }) => lacksRows) || (omitsEmpty && verification.end !== 'clean'),
    outcome,
    findings: [pagingFinding(probe, outcome), ...endFindings(probe, outcome)],
  };
}

function describePaging({ paging, slot }: Plan): string {
  const name = slot?.param ?? ('param' in paging && paging.param);
  switch (paging.type) {
    case 'next-url':
      return `Pages follow the URL at "${paging.path}".`;
    case 'cursor':
      return `Pages follow the cursor at "${paging.path ?? paging.header}", sent as "${name}".`;
    case 'page':
      return `Pages are numbered by "${name}", from ${paging.start}.`;
    case 'offset':
      return `Pages start at the row in "${name}", from ${paging.start}.`;
    case 'field':
      return `Each page starts from the last row's "${paging.field}", sent as "${name}".`;
    case 'expression':
      return `Pages follow the expression ${paging.next}.`;
    default:
      return 'Pages follow the Link header.';
  }
}

function pagingFinding({ request, mayRepeat }: Probe, { plan, candidate, proof, verification }: Outcome): Finding {
  const text = describePaging(plan);
  const clue = sentence(candidate.evidence);
  const last = verification.samples.at(-1);
  const isCapped = verification.end === 'refused' && last && isCap(last);
  const trouble = isCapped
    ? `The server refuses pages past ${plural(verification.rows, 'row')}, so a run stops there. Narrow the request, or set limit.`
    : TROUBLES[verification.end];
  if (proof === 'pages') {
    const at = verification.fresh.findIndex((rows, index) => index > 0 && rows > 0);
    const ending =
      verification.end === 'clean'
        ? ` The list ended after ${plural(verification.rows, 'row')}.`
        : ` It was followed for ${plural(verification.fresh.length, 'page')}, not to its end.`;
    const evidence = `${clue} Page ${at + 1} gave ${plural(verification.fresh[at] ?? 0, 'new row')}.${ending}`;
    return trouble ? unsure('paging', `${text} ${trouble}`, evidence) : sure('paging', text, evidence);
  }
  if (proof === 'small-pages')
    return sure('paging', text, `There is one page today. With smaller pages, a second one gave new rows. ${clue}`);
  if (proof === 'parameter')
    return sure(
      'paging',
      text,
      `${clue} There is one page today: the server answers to this, and has no rows after it.`,
    );
  if (candidate.dormant)
    return sure(
      'paging',
      `${text} A run stops if more rows are offered in another way.`,
      `${clue} There is only one page today, so this was not tried.`,
    );
  const reason = mayRepeat
    ? 'No second page with new rows came.'
    : `A ${request.method} may change things, so it is repeated only to follow an offered cursor or link.`;
  return unsure('paging', `${text} This is not proved: check it against the API's documentation.`, `${clue} ${reason}`);
}

function endFindings({ signs }: Probe, { plan, verification }: Outcome): Finding[] {
  const { totalPath, totalHeader, endStatus: [status] = [] } = plan.paging;
  const findings: Finding[] = [];
  if (signs.total && (totalPath ?? totalHeader)) {
    const stated = `${describeFact(signs.total)} is ${formatCount(countIn(signs.total) ?? 0)}`;
    findings.push(sure('paging', 'A run checks its rows against the stated total.', sentence(stated)));
  }
  if (status !== undefined) {
    const isSeen = verification.samples.some((sample) => sample.status === status);
    const evidence = isSeen
      ? 'The server answered so past its last page.'
      : 'Many servers answer so past their last page. This was not tried.';
    const caution = NO_SUCH_PAGE.includes(status)
      ? ''
      : ' After a round number of rows it may be a cap, and the table is then incomplete.';
    findings.push(sure('paging', `The status ${status} ends paging.${caution}`, evidence));
  }
  return findings;
}
