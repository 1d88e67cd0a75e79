import { formatPath } from '@penstock/model';
import { CircleCheck } from 'lucide-react';
import { findNode } from '../document/nodes.ts';
import { currentDocument } from '../document/store.ts';
import { Message } from '../messages/Message.tsx';
import { revealField } from '../navigation/navigation.ts';
import { labelAt } from '../schema/settings.ts';
import { EmptyState, TONE_ICONS } from '../ui/index.ts';
import { useProblemStore } from './store.ts';
import './problems.css';

export function ProblemList() {
  const problems = useProblemStore((state) => state.problems);
  if (problems.length === 0) {
    return (
      <EmptyState icon={CircleCheck} title="No problems">
        The model is checked as you edit it.
      </EmptyState>
    );
  }
  const errorsFirst = problems.toSorted((a, b) => a.severity.localeCompare(b.severity));
  return (
    <ul className="problem-list" aria-label="Problems">
      {[...new Map(errorsFirst.map((problem) => [problem.place + problem.message, problem]))].map(([key, problem]) => {
        const tone = problem.severity === 'error' ? 'danger' : 'warning';
        const Icon = TONE_ICONS[tone];
        const { nodeId, path } = problem;
        const node = findNode(currentDocument(), nodeId);
        const field = (node && labelAt(node, path)) ?? formatPath(path);
        return (
          <li key={key}>
            <button type="button" data-tone={tone} onClick={() => revealField(problem)}>
              <Icon role="img" aria-label={problem.severity} />
              <code className="muted">
                {nodeId === undefined ? problem.place : `${nodeId}${field && ` · ${field}`}`}
              </code>
              <span className="grow">
                <Message text={problem.message} nodeId={nodeId} inert />
              </span>
            </button>
          </li>
        );
      })}
    </ul>
  );
}
