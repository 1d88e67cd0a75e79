import { columnsRead, followRenames, isOn, parseStep, type StepDraft } from '@penstock/connectors';
import { formatCount, plural } from '@penstock/model';
import { CircleCheck, TriangleAlert } from 'lucide-react';
import { useProblems } from '../form/context.ts';
import { ProblemLines } from '../form/Field.tsx';
import { Badge, Button } from '../ui/index.ts';
import { pickStep, setSteps } from './actions.ts';
import { likelyName } from './guesses.ts';
import type { StepResults } from './reports.ts';
import { causeOf } from './StepBar.tsx';

interface StepNotesProps {
  nodeId: string;
  place: number;
  draft: StepDraft;
  results: StepResults;
}

/** The columns that a step reads and that do not come to it, each with what it is probably called now. */
function goneColumns({ place, draft, results: { drafts, current, tableBefore } }: StepNotesProps) {
  const step = parseStep(draft);
  const columns = place <= current.length ? tableBefore(place)?.columns.map(({ name }) => name) : undefined;
  if (!step || !isOn(step) || !columns) return [];
  const has = (wanted: string) => columns.some((name) => name.toLowerCase() === wanted.toLowerCase());
  const missing = current[place]?.missing ?? [];
  // A run stops at the first, and only it can tell which words of a formula are columns.
  const gone =
    missing.length === 0 || step.step === 'compute' ? missing : columnsRead(step).filter((name) => !has(name));
  const renames = drafts
    .slice(0, place)
    .flatMap((each) => (each.step === 'rename' ? Object.entries(each.columns ?? {}) : []));
  // A column that is flattened later looks like its keys, and is none of them.
  const unopened = drafts.slice(place).flatMap((each) => (each.step === 'flatten' ? [each.column] : []));
  return gone.map((name) => {
    const others = columns.filter((column) => !(unopened.includes(column) && name.startsWith(`${column}_`)));
    const renamed = renames.findLast(([old, now]) => old === name && has(String(now)))?.[1];
    return { name, likely: renamed === undefined ? likelyName(name, others) : String(renamed) };
  });
}

/** What the last preview found in a step: its failure, the columns that have gone, and what matched or broke a rule. */
export function StepNotes(props: StepNotesProps) {
  const { nodeId, place, draft, results } = props;
  const { drafts, current, failedAt, tableBefore } = results;
  const { matches, faults } = current[place] ?? {};
  const gone = goneColumns(props);
  const hasFailed = failedAt === place;
  const isTold = !parseStep(draft) || (hasFailed && (gone.length > 0 || Boolean(faults)));
  const problems = useProblems(['steps', place]).filter(
    (problem) => !isTold || ('code' in problem && problem.code !== 'required' && !hasFailed),
  );
  const adopt = (name: string, likely: string) => {
    const columns = tableBefore(place)?.columns.map((column) => column.name);
    setSteps(nodeId, [
      ...drafts.slice(0, place),
      ...followRenames(drafts.slice(place), new Map([[name, likely]]), columns),
    ]);
  };
  return (
    <div className="step-notes">
      <ProblemLines problems={problems.map((problem) => ({ ...problem, message: causeOf(problem.message) }))} />
      {gone.map(({ name, likely }) => (
        <div key={name} className="field-problem" data-tone={hasFailed ? 'danger' : 'warning'}>
          <TriangleAlert aria-hidden />
          <span className="grow">There is no column {name} here.</span>
          {likely !== undefined && (
            <Button size="small" onClick={() => adopt(name, likely)}>
              Use {likely}
            </Button>
          )}
        </div>
      ))}
      {matches && (
        <div className="step-matches">
          <Badge tone={matches.matched > 0 ? 'success' : 'warning'}>{formatCount(matches.matched)} matched</Badge>
          <Badge tone={matches.unmatched > 0 ? 'warning' : 'neutral'}>{formatCount(matches.unmatched)} did not</Badge>
          <Badge tone={matches.twice === 0 ? 'neutral' : hasFailed ? 'danger' : 'accent'}>
            {formatCount(matches.twice)} matched twice
          </Badge>
        </div>
      )}
      {faults === 0 && (
        <p className="field-problem" data-tone="success">
          <CircleCheck aria-hidden />
          Every row passes.
        </p>
      )}
      {Boolean(faults) && (
        <div className="field-problem" data-tone={hasFailed ? 'danger' : 'warning'}>
          <TriangleAlert aria-hidden />
          <span className="grow">
            {plural(
              faults ?? 0,
              hasFailed ? 'row fails' : 'row is left out',
              hasFailed ? 'rows fail' : 'rows are left out',
            )}
            .
          </span>
          <Button size="small" onClick={() => pickStep({ nodeId, place, faults: true })}>
            Show {faults === 1 ? 'it' : 'them'}
          </Button>
        </div>
      )}
    </div>
  );
}
