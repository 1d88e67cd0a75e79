import type { AuditEntry } from '@penstock/model/api';
import { useQuery } from '@tanstack/react-query';
import { History, Redo2, Undo2 } from 'lucide-react';
import { useEffect, useState } from 'react';
import { api } from '../api/client.ts';
import { followModel } from '../api/events.ts';
import { apiQuery, refresh } from '../api/queries.ts';
import { useDocument } from '../document/store.ts';
import { undoAction } from '../document/undoing.ts';
import { Loaded } from '../messages/Loaded.tsx';
import { changeOnServer } from '../models/saving.ts';
import { Button, EmptyState, Menu, toast, toastError, When } from '../ui/index.ts';
import { Change } from './Change.tsx';
import './audit.css';

const ENTRIES_A_STEP = 20;
const CHANGES_AT_FIRST = 8;
const ACTIONS: Record<AuditEntry['action'], string> = {
  created: 'Created',
  edited: 'Edited',
  'edited-on-disk': 'Edited on disk',
  restored: 'Restored',
};

async function restore(entry: AuditEntry, to: 'before' | 'after', node: string | undefined): Promise<void> {
  const before = await changeOnServer((model, revision) =>
    api('restoreModel', { params: { model, entry: String(entry.id) }, body: { revision, to, node } }),
  );
  const isOff = node === undefined && useDocument.getState().document.schedule?.enabled === false;
  toast(`Restored ${node ?? 'the model'}.${isOff ? ' Its schedule stays off.' : ''}`, {
    tone: 'success',
    action: undoAction(before),
  });
}

/** Who changed what and when, in one node or in the whole model. */
export function AuditTab({ nodeId }: { nodeId?: string }) {
  const model = useDocument(({ key }) => key) ?? '';
  const [listed, setListed] = useState(ENTRIES_A_STEP);
  const audit = useQuery(apiQuery('listAudit', { params: { model }, query: { node: nodeId } }));
  useEffect(() => followModel(model, ({ type }) => type === 'model' && refresh('listAudit')), [model]);
  return (
    <Loaded query={audit} what="the changes">
      {(entries) =>
        entries.length === 0 ? (
          <EmptyState icon={History} title="No changes yet">
            Each saved change shows here, with its old and new value.
          </EmptyState>
        ) : (
          <div className="stack">
            <ol className="audit" aria-label="Changes">
              {entries.slice(0, listed).map((entry, at) => (
                <Entry key={entry.id} entry={entry} nodeId={nodeId} isLatest={at === 0} />
              ))}
            </ol>
            {entries.length > listed && (
              <Button onClick={() => setListed(listed + ENTRIES_A_STEP)}>Show older changes</Button>
            )}
          </div>
        )
      }
    </Loaded>
  );
}

function Entry({ entry, nodeId, isLatest }: { entry: AuditEntry; nodeId: string | undefined; isLatest: boolean }) {
  const [showsAll, setShowsAll] = useState(false);
  const changes = showsAll ? entry.changes : entry.changes.slice(0, CHANGES_AT_FIRST);
  const addsNode =
    nodeId !== undefined && entry.changes.some(({ kind, field, pipe }) => kind === 'added' && !field && !pipe);
  const item = (to: 'before' | 'after') => ({
    label: `${nodeId === undefined ? 'The model' : 'This node'} as it was ${to} this`,
    icon: to === 'before' ? Undo2 : Redo2,
    onSelect: () => restore(entry, to, nodeId).catch(toastError),
  });
  const items = [entry.action !== 'created' && !addsNode && item('before'), !isLatest && item('after')];
  return (
    <li>
      <div className="row audit-head">
        <p className="grow">
          <strong>{ACTIONS[entry.action]}</strong>{' '}
          <span className="muted small">
            <When at={entry.at} /> · {entry.who}
          </span>
        </p>
        {items.some(Boolean) && (
          <Menu
            align="end"
            items={items}
            trigger={
              <Button size="small" variant="ghost" icon={History}>
                Restore
              </Button>
            }
          />
        )}
      </div>
      <ul className="changes">
        {changes.map((change) => (
          <Change
            key={[change.kind, change.nodeId, change.pipe, change.field].join()}
            change={change}
            namesNode={nodeId === undefined}
          />
        ))}
      </ul>
      {changes.length < entry.changes.length && (
        <Button size="small" variant="ghost" onClick={() => setShowsAll(true)}>
          Show all {entry.changes.length} changes
        </Button>
      )}
    </li>
  );
}
