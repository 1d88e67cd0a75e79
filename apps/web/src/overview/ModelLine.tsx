import { formatCount, formatDuration } from '@penstock/model';
import type { EnvironmentOverview, Issue, ModelOverview } from '@penstock/model/api';
import { CalendarClock } from 'lucide-react';
import { memo } from 'react';
import { openModel } from '../models/library.ts';
import { VerdictBadge } from '../runs/VerdictBadge.tsx';
import { isOngoing, NO_CONTACT } from '../runs/words.ts';
import { Button, inThisTab, TONE_ICONS, toastError } from '../ui/index.ts';
import { Distance } from './Distance.tsx';
import { goToIssue, goToRun, goToSchedule, type Place } from './goTo.ts';
import { RunChart } from './RunChart.tsx';
import { describeIssue, summaryVerdict } from './words.ts';

interface ModelLineProps {
  model: ModelOverview;
  /** Another model has its name, so its file is shown too. */
  isTwin: boolean;
  isOffline: boolean;
}

export const ModelLine = memo(
  ({ model: { key, name, description, environments }, isTwin, isOffline }: ModelLineProps) => {
    const isUnreadable = environments.some(({ issues }) => issues.some(({ kind }) => kind === 'unreadable'));
    const hasNames = environments.some(({ name }) => name !== undefined);
    const open = inThisTab(() => openModel(key).catch(toastError));
    return (
      <li className="model-line" data-model={key}>
        <div className="model-title">
          <div className="row">
            <a className="truncate" href={`/?model=${encodeURIComponent(key)}`} title={name} onClick={open}>
              {name}
            </a>
            {(isTwin || isUnreadable) && <code className="muted truncate">{key}.json</code>}
          </div>
          {description && (
            <p className="muted small truncate" title={description}>
              {description}
            </p>
          )}
        </div>
        <div className="model-results">
          {environments
            .filter(({ runs, next }) => !isUnreadable || runs.length > 0 || next)
            .map((environment) => (
              <Results key={`#${environment.name}`} model={key} {...{ environment, hasNames, isOffline }} />
            ))}
        </div>
        {environments.flatMap(({ name: environment, issues }) =>
          issues.map((issue) => (
            <IssueLine
              key={`${environment} ${issue.kind} ${issue.run}`}
              place={{ model: key, environment }}
              issue={issue}
            />
          )),
        )}
      </li>
    );
  },
);

interface ResultsProps {
  model: string;
  environment: EnvironmentOverview;
  hasNames: boolean;
  isOffline: boolean;
}

function Results({ model, environment: { name, runs, next }, hasNames, isOffline }: ResultsProps) {
  const place = { model, environment: name };
  const [last] = runs;
  const verdict = last && summaryVerdict(last);
  const show = ({ id }: { id: string }) => goToRun(place, id).catch(toastError);
  return (
    <div className="results-line">
      <span className="environment-name truncate" title={name}>
        {name ?? (hasNames && <span className="muted">none</span>)}
      </span>
      {last && verdict ? (
        <>
          <button type="button" className="last-run" onClick={() => show(last)}>
            <VerdictBadge verdict={isOffline && isOngoing(verdict) ? NO_CONTACT : verdict} />{' '}
            <Distance at={last.startedAt} direction="past" />
          </button>
          <span className="row-count">
            {formatCount(last.rows)}
            <span className="unit"> {last.rows === 1 ? 'row' : 'rows'}</span>
          </span>
          <span className="duration">{last.milliseconds !== undefined && formatDuration(last.milliseconds)}</span>
          <RunChart runs={runs} onPick={show} />
        </>
      ) : (
        <span className="last-run">Not run yet</span>
      )}
      {next && (
        <button type="button" className="next-run" onClick={() => goToSchedule(place).catch(toastError)}>
          <CalendarClock aria-hidden />
          <span className="visually-hidden">Next run </span>
          <Distance at={next} direction="future" />
        </button>
      )}
    </div>
  );
}

function IssueLine({ place, issue }: { place: Place; issue: Issue }) {
  const { tone, title, detail, action } = describeIssue(issue);
  const Icon = TONE_ICONS[tone];
  return (
    <div className="issue-line" data-tone={tone}>
      <Icon aria-hidden />
      <p title={detail}>
        <strong>
          {place.environment !== undefined && `${place.environment}: `}
          {title}
        </strong>{' '}
        {detail}
      </p>
      <Button size="small" onClick={() => goToIssue(place, issue).catch(toastError)}>
        {action}
      </Button>
    </div>
  );
}
