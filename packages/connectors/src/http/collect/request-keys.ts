import type { NodeContext } from '@penstock/engine/runtime';
import { hashParts, rowReferences } from '@penstock/engine/runtime';
import type { Resolve } from '@penstock/model';
import { canonicalJson, settingsHash } from '@penstock/model';
import { type Draft, identityOf } from '../requests/draft.ts';
import { keepsReplies } from '../requests/sender.ts';
import type { HttpNode } from '../settings/nodes.ts';
import { formerSettingsHash } from '../version-1.ts';
import type { ReplyJournal } from './reply-journal.ts';

/** Numbers equal texts in turn. */
function counter(): (text: string) => [string, number] {
  const counts = new Map<string, number>();
  return (text) => {
    const count = (counts.get(text) ?? 0) + 1;
    counts.set(text, count);
    return [text, count];
  };
}

/**
 * Names each first request in the journal. One that only reads is known by all that it asks. One that acts on a row is
 * known by that row's values, so that a new ticket or another way of reading the reply does not make it again.
 */
export function requestKeys(
  context: NodeContext<HttpNode>,
  replies?: ReplyJournal,
): (draft: Draft, resolve: Resolve) => string {
  const { node, run } = context;
  const [byRequest, byRow] = [counter(), counter()];
  const rows = context.driving && keepsReplies(context) ? rowReferences(node, run) : undefined;
  const settings = settingsHash(node);
  const former = run.snapshot.upgraded && formerSettingsHash(node);
  return (draft, resolve) => {
    const request = byRequest(identityOf(draft));
    const key = rows
      ? hashParts(...byRow(hashParts(rows.map((reference) => canonicalJson(resolve(reference))).sort())))
      : hashParts(settings, ...request);
    return former && replies?.knows(hashParts(former, ...request)) ? hashParts(former, ...request) : key;
  };
}
