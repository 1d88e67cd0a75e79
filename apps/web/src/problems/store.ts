import { catalog } from '@penstock/connectors';
import { type ErrorReport, type Problem, validateModel } from '@penstock/model';
import { create } from 'zustand';
import { currentDocument, useDocument } from '../document/store.ts';
import type { NodeResults } from '../runs/latest.ts';
import { useResults } from '../runs/store.ts';
import { errorText } from '../wording/errors.ts';

export interface EditorProblem extends Problem {
  /** The failure of the node's last preview or run, if it came of that and not of checking the model. */
  fromRun?: ErrorReport;
}

export const useProblemStore = create<{ problems: EditorProblem[] }>(() => ({ problems: [] }));

/** A node's own problems, and those of the defaults that it takes, with paths that lead into the node. */
export const problemsOfNode = (problems: readonly EditorProblem[], id: string): EditorProblem[] =>
  problems.flatMap((problem) => {
    if (problem.nodeId === id) return [problem];
    // A list's own entries are numbered apart from the default's, so its problem shows on the list as a whole.
    const [, , name = '', ...rest] = problem.path;
    return problem.nodeIds?.includes(id)
      ? [{ ...problem, path: [name, ...(typeof rest[0] === 'number' ? [] : rest)] }]
      : [];
  });

const PAUSE_MILLISECONDS = 120;

function failuresOf(results: NodeResults): EditorProblem[] {
  return [...results].flatMap(([nodeId, { report, stale }]) => {
    if (!report.error || stale) return [];
    const steps = report.error.field?.match(/[^.[\]]+/g) ?? [];
    const message = errorText(report.error);
    const path = steps.map((step) => (/^\d+$/.test(step) ? Number(step) : step));
    return [{ severity: 'error', nodeId, path, place: `node "${nodeId}"`, message, fromRun: report.error }];
  });
}

/** Keeps the problems those of the open model, until the returned function is called. */
export function watchProblems(): () => void {
  let found: Problem[] = [];
  let timer: number | undefined;
  const publish = () => {
    const problems = [...failuresOf(useResults.getState().nodes), ...found];
    if (JSON.stringify(problems) !== JSON.stringify(useProblemStore.getState().problems))
      useProblemStore.setState({ problems });
  };
  const check = () => {
    found = validateModel(currentDocument(), catalog).problems;
    publish();
  };
  const stops = [
    useResults.subscribe((now, before) => now.nodes !== before.nodes && publish()),
    useDocument.subscribe((now, before) => {
      if (now.document === before.document) return;
      clearTimeout(timer);
      // Checking a large model would slow typing down, so that waits for a pause.
      if (now.key === before.key && now.selection === before.selection)
        timer = window.setTimeout(check, PAUSE_MILLISECONDS);
      else check();
    }),
  ];
  return () => {
    clearTimeout(timer);
    for (const stop of stops) stop();
  };
}
