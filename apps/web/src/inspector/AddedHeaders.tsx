import { catalog } from '@penstock/connectors';
import { escapeTemplate, ignoredReason, MASK, type NodeDocument, type PlannedHeader } from '@penstock/model';
import { currentDocument, edit } from '../document/store.ts';
import { revealField } from '../navigation/navigation.ts';
import { showTab, useNodeResult } from '../runs/store.ts';
import { Badge, Button } from '../ui/index.ts';
import { changeEntries, writtenEntries } from './defaults/lists.ts';
import { useConnection } from './fields/ConnectionField.tsx';
import { headersBeside } from './requestOutline.ts';

/** The headers that Penstock and the connection add, each a click from being the node's own. */
export function AddedHeaders({ node }: { node: NodeDocument }) {
  const connection = useConnection(node);
  const hasRequests = (useNodeResult(node.id)?.report.requests ?? 0) > 0;
  if (!catalog.of(node).requests) return null;
  const override = ({ name, value }: PlannedHeader) => {
    const header = { name, value: escapeTemplate(value.replace(MASK, '')) };
    edit((document) => changeEntries(document, node, 'headers', (written) => [...written, header]));
    const place = writtenEntries(currentDocument(), node, 'headers').indexOf(header);
    revealField({ nodeId: node.id, path: ['headers', place, 'value'] });
  };
  return (
    <section className="field group">
      <div className="row">
        <div className="grow">
          <h3 className="field-label">Added headers</h3>
          <p className="field-help">Sent too, unless you set them above.</p>
        </div>
        {hasRequests && (
          <Button size="small" onClick={() => showTab('requests', { shownNode: node.id })}>
            See what was sent
          </Button>
        )}
      </div>
      <ul className="added-headers" aria-label="Added headers">
        {headersBeside(node, connection?.settings).map((header) => {
          const fixed = ignoredReason(header);
          return (
            <li key={header.name + header.value}>
              <code className="truncate">{header.name}</code>
              <span className="row">
                <span className="truncate" title={header.value}>
                  {header.value ? <code>{header.value}</code> : <i>{fixed?.replace(/^it is /, '')}</i>}
                </span>
                {header.source === 'connection' && <Badge>connection</Badge>}
              </span>
              {fixed ? (
                <span className="added-fixed" title={`It cannot be set: ${fixed}.`}>
                  automatic
                </span>
              ) : (
                <Button
                  variant="ghost"
                  size="small"
                  aria-label={`Override ${header.name}`}
                  onClick={() => override(header)}
                >
                  Override
                </Button>
              )}
            </li>
          );
        })}
        {typeof node.idempotencyKey === 'string' && (
          <li>
            <code className="truncate">{node.idempotencyKey}</code>
            <i className="truncate">unique for each request</i>
            <span className="added-fixed">automatic</span>
          </li>
        )}
      </ul>
    </section>
  );
}
