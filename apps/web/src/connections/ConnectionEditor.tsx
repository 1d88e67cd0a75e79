import { catalog } from '@penstock/connectors';
import { connectionVariable, MASK } from '@penstock/model';
import { CONSENT_CALLBACK_PATH, type ConnectionEntry } from '@penstock/model/api';
import { ExternalLink, PlugZap, Trash2 } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { api } from '../api/client.ts';
import { refresh } from '../api/queries.ts';
import { resolvedNodes } from '../document/nodes.ts';
import { currentDocument } from '../document/store.ts';
import { Field, SpecForm } from '../form/index.ts';
import { Message } from '../messages/Message.tsx';
import { ask, Button, Input, Notice, Scroller, Segments, toastError } from '../ui/index.ts';
import { needsConsent } from './kinds.ts';
import { closeConnection } from './store.ts';
import { useConnectionDraft } from './useConnectionDraft.ts';

const TYPES = catalog.connections.map(({ type, title }) => ({ value: type, label: title }));
const EXAMPLE_NAMES = { globe: 'shop', database: 'warehouse', bucket: 'lake' };

interface ConnectionEditorProps {
  /** Undefined for a new connection. */
  entry: ConnectionEntry | undefined;
  takenNames: string[];
}

async function remove(name: string): Promise<void> {
  const users = resolvedNodes(currentDocument()).filter((node) => 'connection' in node && node.connection === name);
  const inUse = users.length > 0 ? ` In the open model: ${users.map(({ id }) => id).join(', ')}.` : '';
  const message = `Its secrets cannot be brought back, and every node that uses it will fail.${inUse}`;
  if (!(await ask({ title: `Delete ${name}?`, message, action: 'Delete', danger: true }))) return;
  await api('deleteConnection', { params: { connection: name } });
  closeConnection();
  await refresh('listConnections');
}

function whyFixed({ name, source }: ConnectionEntry): string | undefined {
  if (source === 'saved') return undefined;
  if (source === 'built-in')
    return 'This is the sample API that comes with Penstock, for the examples and for trying things.';
  const variable = source === 'airflow' ? 'an AIRFLOW_CONN_ variable' : connectionVariable(name);
  return `This connection comes from ${variable} in the server's environment, and can only be changed there.`;
}

export function ConnectionEditor({ entry, takenNames }: ConnectionEditorProps) {
  const editing = useConnectionDraft(entry, takenNames);
  const { definition, draft, busy, outcome, perform } = editing;
  const fixed = entry && whyFixed(entry);
  const form = useRef<HTMLFormElement>(null);
  // The buttons stay in view, and the field at fault may be far from them.
  useEffect(() => {
    if (outcome?.tone === 'danger')
      form.current?.querySelector('[aria-invalid=true]')?.scrollIntoView({ block: 'center' });
  }, [outcome]);

  return (
    <form
      ref={form}
      className="connection-editor"
      aria-label={entry ? `Connection ${entry.name}` : 'New connection'}
      onSubmit={(event) => {
        event.preventDefault();
        void perform('save');
      }}
    >
      <Scroller label="Settings">
        <div className="stack connection-column">
          <div className="row">
            <h2 className="grow truncate">{entry?.name ?? 'New connection'}</h2>
            {!entry && <Segments label="Type" options={TYPES} value={definition.type} onValue={editing.pickType} />}
          </div>
          {fixed && <Notice>{fixed}</Notice>}
          {entry?.problem && (
            <Notice tone="danger">
              <Message text={entry.problem} inert />
            </Notice>
          )}
          {!entry && (
            <Field label="Name" help="What nodes call it." error={editing.nameProblem}>
              {(input) => (
                <Input
                  {...input}
                  autoFocus
                  placeholder={EXAMPLE_NAMES[definition.icon]}
                  value={editing.name}
                  onChange={({ target }) => editing.setName(target.value)}
                />
              )}
            </Field>
          )}
          <fieldset disabled={fixed !== undefined}>
            <SpecForm
              schema={definition.schema}
              only={fixed ? Object.keys(draft) : undefined}
              value={draft}
              problems={editing.problems}
              onChange={editing.setDraft}
            />
          </fieldset>
          {needsConsent(draft) && (
            <Notice>
              Register this redirect URI with the provider: <code>{location.origin + CONSENT_CALLBACK_PATH}</code>
            </Notice>
          )}
          {entry && !fixed && (
            <p className="muted small">Saved secrets show as {MASK}, and stay as they are unless you type over them.</p>
          )}
        </div>
      </Scroller>
      <div className="connection-foot">
        <div className="stack connection-column">
          <div role="status">
            {outcome && (
              <Notice tone={outcome.tone}>
                <Message text={outcome.message} inert />{' '}
                {outcome.link && (
                  <a href={outcome.link} target="_blank" rel="noreferrer">
                    No window? Open it here.
                  </a>
                )}
              </Notice>
            )}
          </div>
          <div className="row">
            {!fixed && (
              <Button type="submit" variant="primary" busy={busy === 'save'}>
                Save
              </Button>
            )}
            <Button icon={PlugZap} busy={busy === 'test'} onClick={() => perform('test')}>
              {editing.hasEdits || !entry ? 'Save and test' : 'Test'}
            </Button>
            {needsConsent(draft) && (
              <Button icon={ExternalLink} busy={busy === 'consent'} onClick={() => perform('consent')}>
                Grant access
              </Button>
            )}
            <span className="grow" />
            {entry && !fixed && (
              <Button variant="ghost" icon={Trash2} onClick={() => remove(entry.name).catch(toastError)}>
                Delete
              </Button>
            )}
          </div>
        </div>
      </div>
    </form>
  );
}
