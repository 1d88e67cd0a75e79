import type { Problem } from '@penstock/model';
import { type ReactNode, useMemo } from 'react';
import { useNavigation } from '../navigation/navigation.ts';
import { type EditorProblem, problemsOfNode, useProblemStore } from '../problems/store.ts';
import { Button, Notice, type Tab, Tabs } from '../ui/index.ts';

/** The problems of a node, of a pipe, or with neither of the model itself. */
export function useOwnProblems({ nodeId, pipeIndex }: Pick<Problem, 'nodeId' | 'pipeIndex'>): EditorProblem[] {
  const all = useProblemStore(({ problems }) => problems);
  return useMemo(
    () =>
      (nodeId === undefined
        ? all.filter((problem) => problem.nodeId === undefined)
        : problemsOfNode(all, nodeId)
      ).filter((problem) => problem.pipeIndex === pipeIndex),
    [all, nodeId, pipeIndex],
  );
}

interface HeadProps {
  icon: ReactNode;
  kind: string;
  actions?: ReactNode;
  children: ReactNode;
}

export function Head({ icon, kind, actions, children }: HeadProps) {
  return (
    <div className="inspector-head">
      {icon}
      <div className="grow" data-field="title">
        <h2 className="inspector-kind">{kind}</h2>
        {children}
      </div>
      {actions}
    </div>
  );
}

interface LooseProblemsProps {
  problems: EditorProblem[];
  /** The object that they are in. */
  owner: object;
  onPatch(changes: object): void;
}

/** Problems that no field shows. One about a field that should not be there offers to remove it. */
export function LooseProblems({ problems, owner, onPatch }: LooseProblemsProps) {
  if (problems.length === 0) return null;
  return (
    <div className="inspector-notices">
      {problems.map(({ path: [name], place, message, severity, fromRun }) => {
        const isRemovable = !fromRun && name !== undefined && Object.hasOwn(owner, name);
        const remove = isRemovable && (
          <Button size="small" onClick={() => onPatch({ [name]: undefined })}>
            Remove {name}
          </Button>
        );
        return (
          <Notice key={place + message} tone={severity === 'error' ? 'danger' : 'warning'} actions={remove}>
            {message}
          </Notice>
        );
      })}
    </div>
  );
}

export interface InspectorTab extends Tab {
  problems?: EditorProblem[];
}

/** The tab stays as the selection changes, where the new one has it too. */
export function InspectorTabs({ label, tabs }: { label: string; tabs: InspectorTab[] }) {
  const wanted = useNavigation(({ tab }) => tab);
  const shown = tabs.map(({ problems = [], content, ...tab }) => {
    const tone = problems.some(({ severity }) => severity === 'error') ? 'danger' : 'warning';
    const badge = problems.length > 0 && (
      <span className="tab-dot" data-tone={tone} role="img" aria-label="has problems" />
    );
    return { ...tab, badge, content: <div className="inspector-body">{content}</div> };
  });
  const value = (tabs.find(({ id }) => id === wanted) ?? tabs[0])?.id ?? '';
  return <Tabs label={label} tabs={shown} value={value} onValue={(tab) => useNavigation.setState({ tab })} />;
}
