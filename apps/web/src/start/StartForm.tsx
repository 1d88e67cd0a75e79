import { catalog } from '@penstock/connectors';
import { useQuery } from '@tanstack/react-query';
import { FileJson, Sparkles } from 'lucide-react';
import type { FormEvent, KeyboardEvent } from 'react';
import { apiQuery } from '../api/queries.ts';
import { Message } from '../messages/Message.tsx';
import { Button, chooseFiles, Notice, Select, TextArea } from '../ui/index.ts';
import { addUnprobed, importOpenApi, probe, requestIn, useStart } from './start.ts';
import './start.css';

async function chooseOpenApi(): Promise<void> {
  const [file] = await chooseFiles({ accept: '.json,.yaml,.yml' });
  if (file) await importOpenApi(file);
}

function stop(): void {
  useStart.getState().probing?.abort();
  useStart.setState({ probing: undefined });
}

// Enter alone submits, but after a backslash it goes on with a curl command.
function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key !== 'Enter' || event.shiftKey || event.currentTarget.value.endsWith('\\')) return;
  event.preventDefault();
  event.stopPropagation();
  event.currentTarget.form?.requestSubmit();
}

export function StartForm() {
  const { text, connection, probing, error } = useStart();
  const connections = useQuery(apiQuery('listConnections', {})).data?.filter(
    ({ settings }) => catalog.findConnection(settings?.url)?.type === 'http',
  );
  const request = requestIn(text);
  const submit = (event: FormEvent) => {
    event.preventDefault();
    if (probing) return;
    if (text.trim() === '') useStart.setState({ error: 'Paste a URL or a curl command first.' });
    else void probe();
  };
  return (
    <form className="start-form" onSubmit={submit}>
      <TextArea
        className="mono"
        rows={1}
        aria-label="URL or curl command"
        placeholder={connection ? '/orders' : 'https://api.example.com/orders, or curl …'}
        value={text}
        readOnly={probing !== undefined}
        onChange={({ target }) => useStart.setState({ text: target.value, error: undefined })}
        onKeyDown={onKeyDown}
      />
      {request && request.method !== 'GET' && !error && (
        <Notice tone="warning">
          This sends a {request.method} request. Go on only if it changes nothing on the server.
        </Notice>
      )}
      {error && (
        <Notice
          tone="danger"
          actions={
            request && (
              <Button size="small" onClick={() => addUnprobed(request)}>
                Add it anyway
              </Button>
            )
          }
        >
          <Message text={error} inert />
        </Notice>
      )}
      <div className="row">
        {probing ? (
          <p className="muted small grow" role="status">
            Trying it, to find its format, rows and paging…
          </p>
        ) : (
          <>
            <Select
              aria-label="Through the connection"
              value={connection}
              options={[
                { value: '', label: 'No connection' },
                ...(connections ?? []).map(({ name }) => ({ value: name, label: name })),
              ]}
              onValue={(chosen) => useStart.setState({ connection: chosen, error: undefined })}
            />
            <Button variant="ghost" icon={FileJson} onClick={chooseOpenApi}>
              OpenAPI file…
            </Button>
            <span className="grow" />
          </>
        )}
        {probing && <Button onClick={stop}>Stop</Button>}
        <Button type="submit" variant="primary" icon={Sparkles} busy={probing !== undefined}>
          Get the rows
        </Button>
      </div>
    </form>
  );
}
