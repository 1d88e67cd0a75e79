import { catalog } from '@penstock/connectors';
import type { ApiOperation, ApiOperations } from '@penstock/connectors/importers/openapi';
import { descentOf, modelOfOperations, planOperation } from '@penstock/connectors/importers/openapi-model';
import { formatCount, plural } from '@penstock/model';
import { useState } from 'react';
import { Badge, Button, Dialog, Notice, SearchBox } from '../ui/index.ts';
import { addOperations, useStart } from './start.ts';
import { useImportChoices } from './useImportChoices.tsx';

const MOST_LISTED = 200;

const close = () => useStart.setState({ described: undefined });
const reads = ({ node }: ApiOperation) => catalog.of(node).role === 'source';

export default function OperationsDialog({ described: { title, operations, notes } }: { described: ApiOperations }) {
  const [search, setSearch] = useState('');
  const [picked, setPicked] = useState<ApiOperation[]>([]);
  const { choices, fields } = useImportChoices();
  const words = search.toLowerCase().split(/\s+/);
  const matching = operations.filter(({ method, path, summary }) =>
    words.every((word) => `${method} ${path} ${summary}`.toLowerCase().includes(word)),
  );
  const toggle = (operation: ApiOperation) =>
    setPicked(picked.includes(operation) ? picked.filter((other) => other !== operation) : [...picked, operation]);
  // One record by its id repeats a row of its list, at a request for each, so it is picked only by hand.
  const lists = matching.filter(
    (operation) => operation.method === 'GET' && !(operation.path.endsWith('}') && descentOf(operation, operations)),
  );
  const unpicked = lists.filter((operation) => !picked.includes(operation));
  const imported = modelOfOperations(picked, choices);
  const count = imported.nodes.length;
  return (
    <Dialog
      size="large"
      title={title}
      description={`The file describes ${plural(operations.length, 'operation')}. Pick those to add as nodes; nothing is sent until you preview or run them.`}
      onClose={close}
      footer={
        <>
          <Button onClick={close}>Cancel</Button>
          <Button variant="primary" disabled={count === 0} onClick={() => addOperations(imported, title)}>
            {count === 0 ? 'Add nodes' : `Add ${plural(count, 'node')}`}
          </Button>
        </>
      }
    >
      {notes.length > 0 && <Notice tone="warning">{notes.join('\n')}</Notice>}
      <div className="row operations-head">
        <SearchBox label="Search the operations" value={search} onValue={setSearch} />
        <Button disabled={unpicked.length === 0} onClick={() => setPicked([...picked, ...unpicked])}>
          Pick all that read ({formatCount(lists.length)})
        </Button>
        <Button disabled={picked.length === 0} onClick={() => setPicked([])}>
          Clear
        </Button>
      </div>
      <ul className="operations" aria-label="Operations">
        {matching.slice(0, MOST_LISTED).map((operation) => {
          const plan = picked.includes(operation) ? planOperation(operation, picked, choices) : undefined;
          const remarks = [
            plan?.parent && `Asked once for each row of ${plan.parent.path}.`,
            ...(plan?.notes.filter((note) => !imported.description?.includes(note)) ?? []),
          ].filter(Boolean);
          return (
            <li key={operation.method + operation.path}>
              <label className="row">
                <input type="checkbox" checked={plan !== undefined} onChange={() => toggle(operation)} />
                <strong className="mono">{operation.method}</strong>
                <code className="truncate">{operation.path}</code>
                <span className="muted grow truncate">{operation.summary}</span>
                {reads(operation) ? <Badge tone="accent">collector</Badge> : <Badge>exporter</Badge>}
              </label>
              {remarks.length > 0 && <p className="muted small">{remarks.join(' ')}</p>}
            </li>
          );
        })}
      </ul>
      <p className="muted small" role="status">
        {matching.length === 0 && 'No operation matches. '}
        {matching.length > MOST_LISTED &&
          `${formatCount(matching.length - MOST_LISTED)} more match. Search to narrow them down. `}
        {imported.description}
      </p>
      {fields}
    </Dialog>
  );
}
