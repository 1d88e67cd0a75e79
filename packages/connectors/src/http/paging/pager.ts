import type { Evaluator } from '@penstock/engine/runtime';
import type { Reply } from '@penstock/http';
import { formatCount, type Json, type JsonObject, LIMITS, PenstockError, valueAt } from '@penstock/model';
import type { Page } from '@penstock/tables';
import { Account } from '../evidence/account.ts';
import { type Evidence, noEvidence, type ReplyFacts } from '../evidence/evidence.ts';
import { failureOfReply } from '../evidence/failure.ts';
import { evidenceOfPage } from '../evidence/of-page.ts';
import { type Draft, identityOf } from '../requests/draft.ts';
import { inputFor } from '../requests/judge.ts';
import type { Paging } from '../settings/paging.ts';
import { type Ending, type Ground, LAST_PAGE, loopError, samePageError, tooManyPages, wentBack } from './endings.ts';
import { outlineOf } from './outline.ts';
import { Overlap } from './overlap.ts';
import { type DraftAt, endsWhenEmpty, firstRequest, isScroll, nextRequest, type PageFacts } from './paginators.ts';
import { askedSizeOf, carries, countsOn } from './parameters.ts';
import { remedyFor } from './remedies.ts';
import { Ties } from './ties.ts';

/** What to do with a page. */
export interface PageDecision {
  /** False for a page that repeats an earlier one. */
  keep: boolean;
  /** It has rows from before the place that was asked for. */
  goesBack?: boolean;
  /** The places of its rows that came with the page before too, and how many they are. */
  repeated?: number[];
  overlap?: number;
  ending?: Ending | undefined;
}

export interface PagerSettings {
  paging?: Paging | undefined;
  rootPath?: string | undefined;
  filter?: string | undefined;
  key?: string[] | undefined;
}

export interface PagerTools {
  evaluator: Evaluator;
  warn(message: string): void;
  /** For paging by template. */
  draftAt?: DraftAt | undefined;
  /** The pages taken before, opened again. */
  earlierPages?(): AsyncIterable<Page>;
  /** The server's page size, once `field` paging is known to have ties to step round. */
  tiedSize?: number | undefined;
  /** Rows that the reply lacks can be asked for in smaller windows, even without paging. */
  isWindowed?: boolean;
}

type Seen = Pick<Reply, 'status' | 'headers' | 'url'>;

const FOLLOW_LINKS: Paging = { type: 'link', endStatus: [], maxPages: LIMITS.pages };
/** Statuses that say "no such page". Another refusal may as well say "no further". */
const PAST_THE_END = [404, 410, 416];
const CAPS_ARE_MULTIPLES_OF = 50;

/** Follows the pages of one first request, once, and holds them to the rules on ends, totals, repeats and loops. */
export class Pager {
  /** The request for the page that is due. */
  request: Draft;
  pages = 0;
  /** Pages are counted off from the start of the list, so a row that comes or goes shifts all behind it. */
  isPositional: boolean;
  account: Account;
  readonly ties: Ties | undefined;
  private paging: Paging;
  private readonly used = new Set<string>();
  private rows = 0;
  private size = 0;
  private largest = 0;
  private first: { size: number; hash: string } | undefined;
  private previous: { size: number; hash: string } | undefined;
  private instruction: Json | undefined;
  private hadEmptyPageZero = false;
  private readonly overlap: Overlap;

  constructor(
    private readonly settings: PagerSettings,
    request: Draft,
    private readonly tools: PagerTools,
  ) {
    const paging = settings.paging ?? FOLLOW_LINKS;
    this.paging = paging;
    this.isPositional = paging.type === 'page' || paging.type === 'offset';
    this.account = new Account(paging, tools.warn);
    this.overlap = new Overlap(settings);
    this.ties = paging.type === 'field' ? new Ties(paging.field, tools.tiedSize) : undefined;
    this.request = firstRequest(paging, request, tools.draftAt);
  }

  /** As the server stated it, where that counts all rows. */
  get total(): number | undefined {
    const { account } = this;
    const { stated, isDeclared } = account.totals;
    return isDeclared || account.matchesTotal || account.isShort(this.isPositional) ? stated?.count : undefined;
  }

  /** Once all stated rows have come, a server may refuse the page after them. */
  get hasTotal(): boolean {
    return this.account.hasTotal;
  }

  endsAt(status: number): boolean {
    if (this.hadEmptyPageZero && this.pages === 0)
      return [400, ...PAST_THE_END, ...this.paging.endStatus].includes(status);
    return this.largest > 0 && this.paging.endStatus.includes(status);
  }

  endedBy(status: number): Ending {
    const ending = this.ending(`the server answered ${status}`, 'status', true);
    const isRound = this.size === this.largest && this.rows > 0 && this.rows % CAPS_ARE_MULTIPLES_OF === 0;
    if (ending.inDoubt || ending.ground !== 'status' || !isRound || status < 400 || PAST_THE_END.includes(status))
      return ending;
    return {
      ...ending,
      why: `${ending.why} after exactly ${formatCount(this.rows)} rows, which may be the most that it lists`,
      inDoubt: true,
      remedy: 'Ask for less at a time, or set limit to take only these rows.',
      fixes: [{ label: `Take the first ${formatCount(this.rows)} rows`, set: { limit: this.rows } }],
    };
  }

  /** As `endedBy`, but first makes sure that a total counts rows. */
  async endedByStatus(status: number): Promise<Ending> {
    await this.doubtTotal();
    return this.endedBy(status);
  }

  /** The server refused a page after its total had come, or after the page that it had called the last. */
  endedByRefusal(): Ending {
    const after = this.account.saysLast ? 'the one that it had called the last' : 'all stated rows had come';
    return this.ending(`the server refused the page after ${after}`, 'said', true);
  }

  /** Whether an empty first page is to be followed by page 1, which is then due. Many servers count from there. */
  triesPageOne(): boolean {
    const { paging } = this;
    if (paging.type !== 'page' || paging.start !== undefined || this.pages > 0) return false;
    this.paging = { ...paging, start: 1 };
    this.hadEmptyPageZero = true;
    this.request = firstRequest(this.paging, this.request, this.tools.draftAt);
    return true;
  }

  /** The requests that will follow the one that is due, if pages stay their size. More are ventured as pages come. */
  guesses(most: number, rowsWanted: number): Draft[] {
    const { paging, first, previous } = this;
    if ((paging.type !== 'page' && paging.type !== 'offset') || !first || !previous || previous.size < first.size)
      return [];
    const rowsLeft = Math.min(rowsWanted - previous.size, this.total ?? Number.POSITIVE_INFINITY) - this.rows;
    const count = Math.min(most, 2 * this.pages - 2, Math.ceil(rowsLeft / previous.size), paging.maxPages - this.pages);
    return Array.from({ length: Math.max(0, count) }, (_, index) => {
      const facts = {
        url: '',
        headers: {},
        envelope: undefined,
        pages: this.pages + index + 1,
        rows: this.rows + (index + 1) * previous.size,
      };
      return nextRequest(paging, this.request, facts, this.tools.draftAt) ?? this.request;
    });
  }

  /** The request that this reply names as the next, where that shows before its rows are read and can hardly be in vain. */
  foresee(reply: Seen & Pick<Reply, 'bytes'>): Draft | undefined {
    const { paging, request, pages, rows } = this;
    const isNamed = ['link', 'next-url', 'cursor'].includes(paging.type) && !isScroll(paging);
    if (!isNamed || pages === 0 || pages + 1 >= paging.maxPages) return undefined;
    const envelope = outlineOf(reply.bytes, this.settings.rootPath);
    if (envelope === undefined || failureOfReply(envelope, this.settings.rootPath) !== undefined) return undefined;
    if (paging.hasMorePath && valueAt(envelope, paging.hasMorePath) !== true) return undefined;
    try {
      const next = nextRequest(paging, request, { ...reply, envelope, pages, rows }, this.tools.draftAt);
      return next && identityOf(next) !== identityOf(request) && !this.used.has(identityOf(next)) ? next : undefined;
    } catch {
      // Reading the page meets the same fault, and tells it.
      return undefined;
    }
  }

  /** Where `stopAt` gives an ending, the page is the last one wanted, and where it leads does not matter. */
  async take(reply: Seen, page: Page, stopAt?: (overlap: number) => Ending | undefined): Promise<PageDecision> {
    const { paging, account } = this;
    const said: ReplyFacts = { ...reply, document: await page.envelope(), isXml: page.format === 'xml' };
    const evidence =
      this.request.method === 'HEAD' ? noEvidence() : await evidenceOfPage(said, page, paging, this.settings.rootPath);
    const size = await this.sizeOf(page, said, evidence);
    if (size === 0 && evidence.partial.length === 0 && this.triesPageOne()) return { keep: true };
    this.pages++;
    const repeat = size > 0 ? await this.judgeRepeat(page, size) : undefined;
    if (repeat) return { keep: false, ending: repeat };
    if (this.pages > paging.maxPages && size > 0) throw tooManyPages(paging);

    const rows = paging.type === 'field' ? await page.rows() : [];
    if (paging.type === 'field' && this.overlap.goesBack(rows, paging.field)) {
      const ending = account.hasTotal
        ? this.ending('rows repeated after all stated rows had come', 'total', true)
        : wentBack(paging.field);
      return { keep: false, goesBack: !account.hasTotal, ending };
    }
    let repeated: number[] = [];
    if (paging.type === 'field') repeated = this.overlap.byField(rows, paging.field);
    else if (size > 0 && !this.isPositional) repeated = await this.overlap.leading(page);
    const overlap = repeated.length;
    this.rows += size - overlap;
    this.size = size;
    this.largest = Math.max(this.largest, size);
    // Totals count the list inside a reply that is one row. Only a filter can make fewer rows of it than one.
    const listed = Math.max(evidence.wrapped?.length ?? size, this.settings.filter === undefined ? size : 0);
    account.note(said, evidence, listed, overlap);
    const lastRow = this.ties?.take(rows, size < (evidence.pageSize?.count ?? 0) || this.isBelowAskedSize(size));
    const ending =
      stopAt?.(overlap) ?? (await this.advance(reply, page, said.document, { lastRow, isNew: overlap < size }));
    return { keep: true, repeated, overlap, ending };
  }

  /** Counting the rows of a large file would cost a pass over it, so one that stands alone has 0 or 1. */
  private async sizeOf(page: Page, { document }: ReplyFacts, { total, next }: Evidence): Promise<number> {
    const { paging } = this;
    const isLone = paging.type === 'none' || (paging.type === 'link' && !paging.guard && !paging.pageSize);
    const isCounted = total ?? next[0] ?? paging.totalPath ?? paging.totalHeader ?? document;
    return isLone && this.pages === 0 && isCounted === undefined ? Number(await page.hasRows()) : page.rowCount();
  }

  /** A server may cap a page below what was asked for, but hardly at an odd number. */
  private isBelowAskedSize(size: number): boolean {
    return size % 5 !== 0 && this.pages === 1 && size < (askedSizeOf(this.request) ?? 0);
  }

  private async advance(
    reply: Seen,
    page: Page,
    envelope: Json | undefined,
    { lastRow, isNew }: { lastRow: JsonObject | undefined; isNew: boolean },
  ): Promise<Ending | undefined> {
    const { paging, request, account, size, pages, rows } = this;
    const end = async (why: string, ground: Ground, isFollowed = false): Promise<Ending> => {
      await this.doubtTotal(page);
      return this.ending(why, ground, isFollowed);
    };
    if (size === 0 && endsWhenEmpty(paging)) return end(LAST_PAGE[paging.type], 'empty');
    if (size === 0 && isScroll(paging)) return end('a page had no rows', 'empty', true);
    if (account.saysMore === false) return end(`${paging.hasMorePath} was false`, 'said');
    if (size === 0 && rows > 0 && account.matchesTotal && (account.hasTotal || account.evidence.total?.count === rows))
      return end('all stated rows had come', 'total');
    if (size === 0 && account.saysLast) return end('an empty page said that it was the last', 'said');
    if (paging.type === 'expression') {
      const expression = { field: 'paging.next', source: paging.next };
      const input = await inputFor(expression, { ...reply, page });
      const bindings = { pages, rows, ...(this.instruction !== undefined && { last: this.instruction }) };
      this.instruction = await this.tools.evaluator.evaluate(expression, input, bindings);
    }
    const facts: PageFacts = { ...reply, envelope, pages, rows, lastRow, instruction: this.instruction };
    const next = nextRequest(paging, request, facts, this.tools.draftAt);
    if (!next) {
      await this.doubtTotal(page);
      if (pages === 1) this.refuseFirstPageAsWhole();
      return this.ending(LAST_PAGE[paging.type], this.groundWithoutNext, false);
    }
    if (pages > paging.maxPages) throw tooManyPages(paging);
    const [asked, coming] = [identityOf(request), identityOf(next)];
    // Asking again from the same field value is how a server that includes it shows that nothing is left.
    const mayRepeat = isScroll(paging) || (paging.type === 'field' && asked === coming);
    if (this.used.add(asked).has(coming) && !mayRepeat) {
      if (size === 0) return end('an empty page led back to an earlier one', 'empty', true);
      if (account.hasTotal || account.saysLast || (!isNew && size < this.largest))
        return end('the last page led back to an earlier one', 'repeat', true);
      throw loopError(next);
    }
    if (size > 0) this.first ??= { size, hash: await page.hash() };
    if (pages === 1) this.isPositional ||= paging.type !== 'field' && countsOn(request, next, size);
    this.request = next;
    return undefined;
  }

  private get groundWithoutNext(): Ground {
    const { paging, account, pages } = this;
    if (paging.type === 'none') return 'unpaged';
    if (paging.type === 'expression') return this.size === 0 ? 'empty' : 'said';
    return pages > 1 || account.pointed !== undefined ? 'said' : 'lone';
  }

  /** Before a total raises an alarm, makes sure that it counts rows. */
  private async doubtTotal(last?: Page): Promise<void> {
    const { account, tools } = this;
    if (!account.isShort(this.isPositional) && !(this.isPositional && account.totals.hasChanged)) return;
    const pages = async function* (): AsyncGenerator<Page> {
      yield* tools.earlierPages?.() ?? [];
      if (last) yield last;
    };
    await account.totals.dismissIfSum(pages(), this.settings.rootPath);
  }

  private signAtEnd(isFollowed: boolean): ReturnType<Account['sign']> {
    const { request } = this;
    const ended = {
      isFollowed,
      wasSent: (value: Json) => carries(request, value),
      askedSize: () => askedSizeOf(request),
    };
    return this.account.sign(ended, this.isPositional);
  }

  private ending(why: string, ground: Ground, isFollowed: boolean): Ending {
    const { account, paging, request } = this;
    const sign = this.signAtEnd(isFollowed);
    if (!sign) return { why, ground: account.matchesTotal ? 'total' : account.saysLast ? 'said' : ground };
    const isLone = this.pages === 1 && !isFollowed;
    const { words, fixes } = remedyFor(sign, { paging, request, evidence: account.evidence, isLone });
    const doubt = sign.kind === 'partial' ? `a page lacks rows (${sign.said})` : `${why}, but ${sign.said}`;
    return { why: doubt, ground, inDoubt: true, remedy: words, fixes };
  }

  private async judgeRepeat(page: Page, size: number): Promise<Ending | undefined> {
    const { first, paging, account } = this;
    const counts = endsWhenEmpty(paging);
    if (!counts && !isScroll(paging) && !account.hasTotal && !account.saysLast && !account.totals.isDeclared)
      return undefined;
    const previous = this.previous ?? first;
    const seen = { size, hash: await page.hash() };
    this.first ??= seen;
    this.previous = seen;
    if (!first || !previous || (seen.hash !== previous.hash && seen.hash !== first.hash)) return undefined;
    if (account.hasTotal) return this.ending('a page repeated after all stated rows had come', 'total', true);
    if (account.saysLast) return this.ending('a page repeated after the one that said it was the last', 'said', true);
    if (isScroll(paging)) {
      throw new PenstockError(
        `Page ${this.pages} repeats an earlier one, so the server does not move this cursor. Check paging.param, or remove paging.scroll.`,
        { field: 'paging' },
      );
    }
    if (!counts) return undefined;
    if (this.pages === 2) throw samePageError(paging);
    if (previous.size < first.size)
      return this.ending('the server repeated a page after its short last one', 'repeat', true);
    return {
      why: `page ${this.pages} repeated a full page, so more rows may lie beyond it`,
      ground: 'repeat',
      inDoubt: true,
      remedy: 'Set paging.totalPath or paging.hasMorePath to settle that.',
    };
  }

  /** Where paging is not set, or looks in the wrong place, the model is at fault and not the source. */
  private refuseFirstPageAsWhole(): void {
    const { paging, account, request } = this;
    if (paging.type === 'expression' || account.pointed !== undefined || account.saysMore) return;
    const sign = this.signAtEnd(false);
    if (!sign || sign.kind === 'partial' || (sign.kind === 'total' && (!sign.statement || this.tools.isWindowed)))
      return;
    const place = 'header' in paging ? (paging.header ?? paging.path) : 'path' in paging && paging.path;
    const cause = place ? `there is nothing at "${place}", where paging looks` : 'no paging is set to fetch them';
    const claim = sign.kind === 'full' ? 'may be only the first of the' : 'offers more';
    const { words, fixes } = remedyFor(sign, { paging, request, evidence: account.evidence, isLone: true });
    throw new PenstockError(`The reply ${claim} rows (${sign.said}), but ${cause}. ${words}`, {
      field: 'paging',
      fixes,
    });
  }
}
