import { catalog } from '@penstock/connectors';
import type { ApiOperation, ApiOperations } from '@penstock/connectors/importers/openapi';
import { formatCount, plural } from '@penstock/model';
import { useState } from 'react';
import { Badge, Button, Dialog, Notice, SearchBox } from '../ui/index.ts';
import { addOperations, useStart } from './start.ts';

const MOST_LISTED = 200;

const close = () => useStart.setState({ described: undefined });

export function OperationsDialog({ described: { title, operations, notes } }: { described: ApiOperations }) {
  const [search, setSearch] = useState('');
  const [picked, setPicked] = useState<ApiOperation[]>([]);
  const words = search.toLowerCase().split(/\s+/);
  const matching = operations.filter(({ method, path, summary }) =>
    words.every((word) => `${method} ${path} ${summary}`.toLowerCase().includes(word)),
  );
  const toggle = (operation: ApiOperation) =>
    setPicked(picked.includes(operation) ? picked.filter((other) => other !== operation) : [...picked, operation]);
  return (
    <Dialog
      size="large"
      title={title}
      description={`The file describes ${plural(operations.length, 'operation')}. Pick those to add as nodes; nothing is sent until you preview or run them.`}
      onClose={close}
      footer={
        <>
          <Button onClick={close}>Cancel</Button>
          <Button variant="primary" disabled={picked.length === 0} onClick={() => addOperations(picked, title)}>
            {picked.length === 0 ? 'Add nodes' : `Add ${plural(picked.length, 'node')}`}
          </Button>
        </>
      }
    >
      {notes.length > 0 && <Notice tone="warning">{notes.join('\n')}</Notice>}
      <SearchBox label="Search the operations" value={search} onValue={setSearch} />
      <ul className="operations" aria-label="Operations">
        {matching.slice(0, MOST_LISTED).map((operation) => (
          <li key={operation.method + operation.path}>
            <label className="row">
              <input type="checkbox" checked={picked.includes(operation)} onChange={() => toggle(operation)} />
              <strong className="mono">{operation.method}</strong>
              <code className="truncate">{operation.path}</code>
              <span className="muted grow truncate">{operation.summary}</span>
              {catalog.of(operation.node).role === 'source' ? (
                <Badge tone="accent">collector</Badge>
              ) : (
                <Badge>exporter</Badge>
              )}
            </label>
            {picked.includes(operation) && operation.notes.length > 0 && (
              <p className="muted small">{operation.notes.join(' ')}</p>
            )}
          </li>
        ))}
      </ul>
      <p className="muted small" role="status">
        {matching.length === 0 && 'No operation matches.'}
        {matching.length > MOST_LISTED &&
          `${formatCount(matching.length - MOST_LISTED)} more match. Search to narrow them down.`}
      </p>
    </Dialog>
  );
}
