import { textOf } from '@penstock/model';
import type { Mark } from '@penstock/model/api';
import { useQuery } from '@tanstack/react-query';
import { RotateCcw } from 'lucide-react';
import { api } from '../../api/client.ts';
import { apiQuery, refresh } from '../../api/queries.ts';
import { anyNodeHas } from '../../document/nodes.ts';
import { currentDocument, useDocument } from '../../document/store.ts';
import { Loaded } from '../../messages/Loaded.tsx';
import { currentEnvironment, useEnvironment } from '../../navigation/environment.ts';
import { ask, Button, toastError, When } from '../../ui/index.ts';
import './runs.css';

async function reset(model: string, { key, nodeId }: Mark): Promise<void> {
  const hasSync = anyNodeHas(currentDocument(), 'sync');
  const but = hasSync ? ' A sync still knows its keys, and sends only what differs.' : '';
  const message = `The next run collects from the start again. The rows that came under this mark are forgotten, so every destination gets them once more.${but}`;
  if (!(await ask({ title: `Reset this mark of ${nodeId}?`, message, action: 'Reset', danger: true }))) return;
  await api('resetMarks', { params: { model }, query: { key, environment: currentEnvironment() } }).catch(toastError);
  await refresh('listMarks');
}

/** How far each incremental load has come: of one node, or of the whole model. */
export function MarksList({ nodeId }: { nodeId?: string }) {
  const model = useDocument(({ key }) => key) ?? '';
  const marks = useQuery({
    ...apiQuery('listMarks', { params: { model }, query: { environment: useEnvironment() } }),
    enabled: model !== '',
    select: (all) => all.filter((mark) => mark.nodeId === (nodeId ?? mark.nodeId)),
  });
  return (
    <Loaded query={marks} what="the marks">
      {(list) =>
        list.length === 0 ? (
          <p className="muted small no-marks">No mark yet. The first run that ends complete sets one.</p>
        ) : (
          <ul className="marks" aria-label="Marks">
            {list.map((mark) => (
              <li key={mark.key} className="row">
                <div className="grow">
                  <p className="truncate">
                    {nodeId === undefined && <strong>{mark.nodeId} </strong>}
                    {mark.value === null ? (
                      <span className="muted">has no value until a run ends complete</span>
                    ) : (
                      <>
                        <span className="muted">is at</span> <code>{textOf(mark.value)}</code>
                      </>
                    )}
                  </p>
                  <p className="muted small truncate" title={mark.scope}>
                    <When at={mark.updatedAt} /> · {mark.scope}
                  </p>
                </div>
                <Button size="small" icon={RotateCcw} onClick={() => reset(model, mark)}>
                  Reset
                </Button>
              </li>
            ))}
          </ul>
        )
      }
    </Loaded>
  );
}
