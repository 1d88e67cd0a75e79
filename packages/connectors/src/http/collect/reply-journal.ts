import type { NodeContext } from '@penstock/engine/runtime';
import type { Reply } from '@penstock/http';
import { isActingCollector, maskUrl } from '@penstock/model';
import { Journal } from '@penstock/workspace';
import type { Draft } from '../requests/draft.ts';
import type { Sent } from '../requests/records.ts';
import { keepsReplies, type Sender } from '../requests/sender.ts';
import { isIdempotentAcrossRuns } from '../settings/request.ts';
import type { HttpReader } from './first-requests.ts';

/** A reply that was taken, with its record. */
export interface TakenReply {
  sent: Sent;
  reply: Reply;
}

type Entry =
  /** The request may take effect from here on. */
  | { step: 'sending'; key: string }
  /** It had no effect, or its reply was no good; either way it may be made again. */
  | { step: 'void'; key: string }
  | { step: 'taken'; key: string; sent: Sent; reply: Omit<Reply, 'bytes'> }
  /** The replies so far cannot be made into a table, so keeping them would only fail again. */
  | { step: 'forget' };

/**
 * The journal of a collector or sensor: the replies that it has taken. A resumed run pages through these again without
 * requester the server, so no paging state needs storing.
 */
export class ReplyJournal {
  private readonly taken = new Map<string, Extract<Entry, { step: 'taken' }>>();
  private readonly doubtful = new Set<string>();
  /** Sent in this attempt, and neither taken nor known to have had no effect. */
  private readonly unanswered = new Map<string, Draft>();
  private readonly journal: Journal<Entry> | undefined;

  /** The requests that have, or may have, changed something. */
  private readonly acted = new Set<string>();
  private readonly doubles: boolean;
  private saving: Promise<void> | undefined;

  private constructor(
    private readonly context: NodeContext<HttpReader>,
    private readonly sender: Sender,
  ) {
    const { node, run, folder } = context;
    this.journal = run.mode === 'run' ? new Journal(folder, { ...run, spool: sender.spool }) : undefined;
    this.doubles = isActingCollector(node, run.model) && !isIdempotentAcrossRuns(node);
  }

  static async use<T>(
    context: NodeContext<HttpReader>,
    sender: Sender,
    work: (replies: ReplyJournal) => Promise<T>,
  ): Promise<T> {
    const { run, node, report } = context;
    const { resendBefore, readSince } = run.snapshot;
    const replies = new ReplyJournal(context, sender);
    const keptSince = keepsReplies(context) ? 0 : readSince;
    for await (const { attempt, entry } of Journal.read<Entry>(context.folder, run.vault)) {
      replies.recall(entry, attempt < resendBefore);
      if (entry.step === 'taken' && attempt < keptSince) replies.taken.delete(entry.key);
    }
    const destination = run.destinations.of(node.id);
    if (destination?.sources.length && !context.isHeldBack) await run.destinations.save(destination);
    try {
      return await work(replies);
    } finally {
      if (replies.doubles) report.delivered = replies.acted.size > 0;
      if (run.stop.aborted) replies.tellOfUnanswered();
      await replies.journal?.close();
    }
  }

  /** Whether an earlier attempt made this request. */
  knows(key: string): boolean {
    return this.taken.has(key) || this.doubtful.has(key);
  }

  /** The reply that an earlier attempt took for this request. */
  earlier(key: string): TakenReply | undefined {
    const entry = this.taken.get(key);
    return (
      entry?.sent.reply && {
        sent: entry.sent,
        reply: { ...entry.reply, bytes: this.sender.spool.bytesOf(entry.sent.reply) },
      }
    );
  }

  isInDoubt(key: string): boolean {
    return this.doubtful.has(key);
  }

  async noteSending(key: string, request: Draft): Promise<void> {
    this.unanswered.set(key, request);
    this.journal?.append({ step: 'sending', key });
    this.acted.add(key);
    if (this.doubles) {
      // The report says that something may have changed before it can.
      this.context.report.delivered = true;
      this.saving ??= this.context.run.saveReport();
    }
    await Promise.all([this.journal?.flush(), this.saving]);
  }

  noteVoid(key: string): void {
    this.unanswered.delete(key);
    this.acted.delete(key);
    this.journal?.append({ step: 'void', key });
  }

  noteTaken(key: string, { sent, reply: { bytes: _bytes, ...reply } }: TakenReply): void {
    this.unanswered.delete(key);
    if (this.doubles) this.context.report.delivered = Boolean(this.acted.add(key));
    if (!this.taken.has(key)) this.journal?.append({ step: 'taken', key, sent, reply }, true);
  }

  forget(): void {
    this.journal?.append({ step: 'forget' });
  }

  /** A run that stops drops the steps that are under way, and with them the news of a doubt. */
  private tellOfUnanswered(): void {
    const { report, io } = this.context;
    if (!this.doubles) return;
    report.doubtfulRows = Math.max(report.doubtfulRows, this.unanswered.size + this.doubtful.size);
    for (const { method, url } of this.unanswered.values()) io.warn(`${method} ${maskUrl(url)} may have taken effect.`);
  }

  private recall(entry: Entry, resend: boolean): void {
    if (entry.step === 'void') this.acted.delete(entry.key);
    else if (entry.step !== 'forget') this.acted.add(entry.key);
    if (entry.step === 'forget') {
      this.taken.clear();
    } else if (entry.step === 'sending') {
      if (!resend) this.doubtful.add(entry.key);
    } else {
      this.doubtful.delete(entry.key);
      if (entry.step === 'taken') this.taken.set(entry.key, entry);
      else this.taken.delete(entry.key);
    }
  }
}
