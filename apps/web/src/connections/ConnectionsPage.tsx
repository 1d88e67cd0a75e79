import { catalog } from '@penstock/connectors';
import type { ConnectionEntry } from '@penstock/model/api';
import { useQuery } from '@tanstack/react-query';
import { KeyRound, Plus } from 'lucide-react';
import { apiQuery } from '../api/queries.ts';
import { Loaded } from '../messages/Loaded.tsx';
import { Badge, Button, EmptyState } from '../ui/index.ts';
import { ConnectionEditor } from './ConnectionEditor.tsx';
import { ICONS, SOURCE_NAMES } from './kinds.ts';
import { openConnection, useConnections } from './store.ts';
import './connections.css';

export function ConnectionsPage() {
  const connections = useQuery(apiQuery('listConnections', {}));
  const opened = useConnections((state) => state.opened);
  return (
    <Loaded query={connections} what="the connections">
      {(entries) => (
        <div className="connections">
          <div className="connections-list">
            <div className="row">
              <h2 className="grow">Connections</h2>
              <Button icon={Plus} onClick={() => openConnection()}>
                New connection
              </Button>
            </div>
            <ul aria-label="Connections">
              {entries.map((entry) => (
                <li key={entry.name}>
                  <Entry entry={entry} isOpen={entry.name === opened?.name} onOpen={() => openConnection(entry.name)} />
                </li>
              ))}
            </ul>
          </div>
          {opened ? (
            <ConnectionEditor
              key={opened.visit}
              entry={entries.find(({ name }) => name === opened.name)}
              takenNames={entries.map(({ name }) => name)}
            />
          ) : (
            <EmptyState
              icon={KeyRound}
              title="Keep addresses and credentials out of your models"
              actions={
                <Button variant="primary" icon={Plus} onClick={() => openConnection()}>
                  Add a connection
                </Button>
              }
            >
              A connection says where an API, a database or a bucket is, and how to get in. Its secrets are stored
              encrypted, and never come back to the browser.
            </EmptyState>
          )}
        </div>
      )}
    </Loaded>
  );
}

function Entry({ entry, isOpen, onOpen }: { entry: ConnectionEntry; isOpen: boolean; onOpen(): void }) {
  const Icon = ICONS[catalog.findConnection(entry.settings?.url)?.icon ?? 'globe'];
  return (
    <button type="button" className="connection-entry" aria-current={isOpen} onClick={onOpen}>
      <Icon aria-hidden />
      <span className="grow">
        <span className="row">
          <strong className="truncate">{entry.name}</strong>
          {entry.source !== 'saved' && <Badge>{SOURCE_NAMES[entry.source]}</Badge>}
          {entry.problem && <Badge tone="danger">unreadable</Badge>}
        </span>
        <span className="muted small truncate">{entry.settings?.url}</span>
      </span>
    </button>
  );
}
