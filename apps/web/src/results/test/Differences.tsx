import {
  type Difference,
  formatCount,
  type Json,
  plural,
  shorten,
  stringifyJson,
  type TestResult,
} from '@penstock/model';
import { useState } from 'react';
import { findNode } from '../../document/nodes.ts';
import { useDocument } from '../../document/store.ts';
import { Message } from '../../messages/Message.tsx';
import { revealField } from '../../navigation/navigation.ts';
import { Badge, Button, Notice, Scroller } from '../../ui/index.ts';

type Differing = TestResult['nodes'][number];

const SHOWN_CHARACTERS = 300;
const PARTS = { node: 'The node', columns: 'Type', rows: 'Row', requests: 'Request', write: 'What it writes' };

const placeOf = ({ part, row }: Difference): string =>
  row === undefined ? PARTS[part] : `${PARTS[part]} ${formatCount(row + 1)}`;

/** As JSON, since 7 and "7" differ. */
function Value({ value, as: Mark }: { value: Json | undefined; as: 'del' | 'ins' }) {
  if (value === undefined) return <span className="muted">not there</span>;
  const text = stringifyJson(value);
  return (
    <Mark title={text.length > SHOWN_CHARACTERS ? shorten(text, 10 * SHOWN_CHARACTERS) : undefined}>
      {shorten(text, SHOWN_CHARACTERS)}
    </Mark>
  );
}

function OfNode({ node: { id, error, total, differences } }: { node: Differing }) {
  const isInModel = useDocument(({ document }) => findNode(document, id) !== undefined);
  const settings = isInModel && (
    <Button size="small" onClick={() => revealField({ nodeId: id, path: [] })}>
      Go to {id}
    </Button>
  );
  return (
    <Scroller label={`Differences of ${id}`}>
      {error && (
        <div className="node-notices">
          <Notice tone="danger" actions={settings}>
            <Message text={error} nodeId={id} />
          </Notice>
        </div>
      )}
      {differences.length > 0 && (
        <table className="plain-table differences">
          <thead>
            <tr>
              {['Where', 'Column', 'Recorded', 'Now'].map((title) => (
                <th key={title}>{title}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {differences.map((difference, index) => (
              <tr key={index}>
                <td>{placeOf(difference)}</td>
                <td>
                  {difference.column === undefined ? (
                    <span className="muted">{difference.kind}</span>
                  ) : (
                    <code>{difference.column}</code>
                  )}
                </td>
                <td>
                  <Value value={difference.expected} as="del" />
                </td>
                <td>
                  <Value value={difference.actual} as="ins" />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {total > differences.length && (
        <p className="muted small differences-left">And {plural(total - differences.length, 'more difference')}.</p>
      )}
    </Scroller>
  );
}

/** The nodes that are not as recorded, and for one of them each cell that differs. */
export function Differences({ nodes }: { nodes: Differing[] }) {
  const [pickedId, pick] = useState<string>();
  const picked = nodes.find(({ id }) => id === pickedId) ?? nodes.find(({ error }) => error) ?? nodes[0];
  return (
    <div className="split">
      <ul className="split-list" aria-label="Nodes that differ">
        {nodes.map((node) => (
          <li key={node.id}>
            <button type="button" className="split-entry" aria-current={node === picked} onClick={() => pick(node.id)}>
              <span className="grow truncate">{node.id}</span>
              {node.error ? (
                <Badge tone="danger">Failed</Badge>
              ) : (
                <Badge tone="warning">{formatCount(node.total)}</Badge>
              )}
            </button>
          </li>
        ))}
      </ul>
      <div className="split-detail">{picked && <OfNode node={picked} />}</div>
    </div>
  );
}
