import { plural } from '@penstock/model';
import type { Detection } from '@penstock/model/api';
import { CircleCheck, CircleHelp, Database, X } from 'lucide-react';
import { useDocument } from '../document/store.ts';
import { proposeKeeping } from '../keep/keep.ts';
import { canKeep } from '../keep/plan.ts';
import { Message } from '../messages/Message.tsx';
import { Button, IconButton, Scroller } from '../ui/index.ts';
import { useStart } from './start.ts';
import './start.css';

const WEIGHTS = new Map([
  ['paging', 3],
  ['rootPath', 2],
  ['connection', 1],
]);

/** Doubts come first, then what decides whether all rows come. */
const weightOf = ({ setting, certain }: Detection['findings'][number]): number =>
  (certain ? 0 : 10) + (WEIGHTS.get(setting.split('.')[0] ?? '') ?? 0);

/** What probing found out about a node, beside its first rows. */
export function Findings({ nodeId }: { nodeId: string | undefined }) {
  const found = useStart((state) => state.found);
  const model = useDocument(({ key }) => key);
  const isLoose = useDocument(
    ({ document }) => canKeep(document, nodeId) && !document.pipes?.some(({ from }) => from === nodeId),
  );
  if (!found || found.model !== model || found.nodeId !== nodeId) return null;
  return (
    <div className="findings">
      <div className="pane-head">
        <h3 className="grow truncate">Found in {plural(found.requests, 'request')}</h3>
        <IconButton
          size="small"
          icon={X}
          label="Close the findings"
          onClick={() => useStart.setState({ found: undefined })}
        />
      </div>
      <Scroller label="Findings">
        <ul>
          {found.findings
            .toSorted((a, b) => weightOf(b) - weightOf(a))
            .map(({ setting, text, evidence, certain }) => (
              <li key={setting + text} data-tone={certain ? 'success' : 'warning'}>
                {certain ? <CircleCheck aria-label="Certain" /> : <CircleHelp aria-label="Not certain" />}
                <div className="grow">
                  <p>
                    <Message text={text} nodeId={nodeId} />
                  </p>
                  <p className="muted">{evidence}</p>
                </div>
              </li>
            ))}
        </ul>
      </Scroller>
      {isLoose && (
        <Button className="findings-next" icon={Database} onClick={() => proposeKeeping(found.nodeId)}>
          Keep in a database
        </Button>
      )}
    </div>
  );
}
