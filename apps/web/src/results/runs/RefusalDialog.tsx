import type { Problem } from '@penstock/model';
import type { RunRequest } from '@penstock/model/api';
import type { ApiError } from '../../api/client.ts';
import { findNode } from '../../document/nodes.ts';
import { currentDocument } from '../../document/store.ts';
import { Message } from '../../messages/Message.tsx';
import { revealField } from '../../navigation/navigation.ts';
import { proceed } from '../../runs/starting.ts';
import { showTab, useResults } from '../../runs/store.ts';
import { MODE_NAMES } from '../../runs/words.ts';
import { labelAt } from '../../schema/settings.ts';
import { Button, Dialog } from '../../ui/index.ts';

const close = () => useResults.setState({ refusal: undefined });

interface RefusalProps {
  request: RunRequest;
  error: ApiError;
}

/** Where a problem is, with its setting under the form's label. */
function placeOf({ place, nodeId, pipeIndex, path }: Problem): string {
  const node = pipeIndex === undefined ? findNode(currentDocument(), nodeId) : undefined;
  return node ? [node.id, labelAt(node, path)].filter(Boolean).join(' › ') : place;
}

/** Why nothing started, and the ways on. */
export function RefusalDialog({ request, error }: RefusalProps) {
  const showRuns = (
    <Button
      onClick={() => {
        close();
        showTab('runs');
      }}
    >
      Show the run
    </Button>
  );
  if (error.reason === 'running') {
    return (
      <Dialog
        title="This model is already running"
        description="Wait for that run to end, or cancel it."
        onClose={close}
        footer={showRuns}
      />
    );
  }
  const reason = <Message text={error.message} inert />;
  if (error.reason === 'would-double') {
    const wasResuming = request.runId !== undefined;
    return (
      <Dialog
        title={wasResuming ? 'This run cannot be resumed' : 'The last run stopped half way'}
        description={reason}
        onClose={close}
        footer={
          <>
            {showRuns}
            <Button variant="danger" onClick={() => proceed({ ...(!wasResuming && request), restart: true })}>
              Start over
            </Button>
          </>
        }
      />
    );
  }
  const problems = error.problems?.filter(({ severity }) => severity === 'error') ?? [];
  return (
    <Dialog
      title={`The ${MODE_NAMES[request.mode ?? 'run'].toLowerCase()} cannot start yet`}
      description={problems.length > 0 ? 'Nothing was sent. Pick a problem to go to its setting.' : reason}
      onClose={close}
      footer={<Button onClick={close}>OK</Button>}
    >
      {problems.length > 0 && (
        <ul className="refused-problems">
          {problems.map((problem) => (
            <li key={problem.place + problem.message}>
              <button
                type="button"
                onClick={() => {
                  close();
                  revealField(problem);
                }}
              >
                <strong>{placeOf(problem)}</strong>
                <span>
                  <Message text={problem.message} nodeId={problem.nodeId} inert />
                </span>
              </button>
            </li>
          ))}
        </ul>
      )}
    </Dialog>
  );
}
