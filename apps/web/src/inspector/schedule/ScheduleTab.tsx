import { catalog } from '@penstock/connectors';
import { type ModelDocument, modelHeadSchema, type RunReport, scheduleSchema, validateModel } from '@penstock/model';
import type { ScheduleState } from '@penstock/model/api';
import { useQuery } from '@tanstack/react-query';
import { CalendarClock, Trash2 } from 'lucide-react';
import { useEffect, useMemo } from 'react';
import { followModel, useIsOffline } from '../../api/events.ts';
import { apiQuery, refresh } from '../../api/queries.ts';
import { edit, useDocument } from '../../document/store.ts';
import { patched } from '../../document/values.ts';
import { type FieldProblem, SpecForm } from '../../form/index.ts';
import { OWN_ZONE, TIME_ZONES } from '../../form/timeZones.ts';
import { Message } from '../../messages/Message.tsx';
import { currentEnvironment, pickEnvironment } from '../../navigation/environment.ts';
import { showTab } from '../../runs/store.ts';
import { VerdictBadge } from '../../runs/VerdictBadge.tsx';
import { runDuration, runVerdict } from '../../runs/words.ts';
import { Button, IconButton, Notice, Switch, When } from '../../ui/index.ts';
import { ConnectionField } from '../fields/ConnectionField.tsx';
import { EnvironmentField } from './EnvironmentField.tsx';
import { cronInWords } from './words.ts';
import './schedule.css';

type ScheduleDraft = NonNullable<ModelDocument['schedule']>;

const PRESETS = [
  ['Every 15 minutes', '*/15 * * * *'],
  ['Hourly', '0 * * * *'],
  ['Daily', '0 6 * * *'],
  ['Weekdays', '0 6 * * 1-5'],
  ['Weekly', '0 6 * * 1'],
  ['Monthly', '0 6 1 * *'],
] as const;
const CHECK_MILLISECONDS = 2000;

const change = (changes: object) => edit((document) => patched(document, changes));

const newSchedule = () => patched({ timezone: OWN_ZONE }, { environment: currentEnvironment() });

function showRun({ id, environment }: RunReport): void {
  pickEnvironment(environment);
  showTab('runs', { pickedRun: id });
}

export function ScheduleTab() {
  const model = useDocument(({ key }) => key) ?? '';
  const penstock = useDocument(({ document }) => document.penstock);
  const schedule = useDocument(({ document }) => document.schedule);
  const onFailure = useDocument(({ document }) => document.onFailure);
  const environments = useDocument(({ document }) => document.environments);
  const problems = useMemo(
    () => validateModel({ penstock, nodes: [], schedule, onFailure, environments }, catalog).problems,
    [penstock, schedule, onFailure, environments],
  );
  const isOffline = useIsOffline();
  // A time passes, or is skipped, without any event.
  const refetchInterval = schedule && !isOffline ? CHECK_MILLISECONDS : false;
  const state = useQuery({ ...apiQuery('getSchedule', { params: { model } }), refetchInterval }).data;
  useEffect(() => followModel(model, ({ type }) => type === 'model' && refresh('getSchedule')), [model]);
  const ownProblems = problems
    .filter(({ path }) => path[0] === 'schedule')
    .map((problem) => ({ ...problem, path: problem.path.slice(1) }));

  return (
    <div className="stack schedule">
      {schedule ? (
        <Summary schedule={schedule} problems={ownProblems} />
      ) : (
        <div className="row schedule-summary">
          <CalendarClock aria-hidden />
          <div className="grow">
            <strong>No schedule</strong>
            <p className="muted small">Pick how often the server should run this model.</p>
          </div>
        </div>
      )}
      <div className="row presets">
        {PRESETS.map(([label, cron]) => (
          <Button
            key={cron}
            size="small"
            aria-pressed={schedule?.cron === cron}
            onClick={() => change({ schedule: { ...(schedule ?? newSchedule()), cron } })}
          >
            {label}
          </Button>
        ))}
        {!schedule && (
          <Button
            size="small"
            onClick={() => change({ schedule: { cron: '30 6 * * *', ...newSchedule(), enabled: false } })}
          >
            Other…
          </Button>
        )}
      </div>
      {schedule && (
        <SpecForm
          schema={scheduleSchema}
          only={['cron', 'timezone', ...(environments || schedule.environment ? ['environment'] : [])]}
          override={(props) => (props.path[0] === 'environment' ? <EnvironmentField {...props} /> : undefined)}
          value={schedule}
          problems={ownProblems}
          choicesAt={([name]) => (name === 'timezone' ? TIME_ZONES : undefined)}
          onChange={(changed) => change({ schedule: changed })}
        />
      )}
      {state && (
        <Times
          // The field shows its own problem.
          state={ownProblems.length > 0 ? { ...state, problem: undefined } : state}
          timeZone={ownProblems.length === 0 && schedule && !isOffline ? (schedule.timezone ?? 'UTC') : undefined}
        />
      )}
      <SpecForm
        schema={modelHeadSchema}
        only={['onFailure']}
        value={{ onFailure }}
        problems={problems}
        override={(props) => (props.spec.widget === 'connection' ? <ConnectionField {...props} /> : undefined)}
        onChange={(_, changes) => change(changes)}
      />
    </div>
  );
}

function Summary({ schedule, problems }: { schedule: ScheduleDraft; problems: FieldProblem[] }) {
  const isOn = schedule.enabled !== false;
  const words = problems.length === 0 ? (cronInWords(schedule.cron) ?? schedule.cron) : undefined;
  return (
    <div className="row schedule-summary" data-on={isOn && words !== undefined}>
      <CalendarClock aria-hidden />
      <div className="grow" role="status">
        <strong>{words ?? 'Not a valid schedule yet'}</strong>
        {words && (
          <p className="muted small">
            {isOn
              ? `On, in ${schedule.timezone ?? 'UTC'} time${schedule.environment ? ` and in ${schedule.environment}` : ''}, while the server runs.`
              : 'Off. It starts no run until it is switched on.'}
          </p>
        )}
      </div>
      <Switch
        aria-label="Schedule on"
        checked={isOn}
        onCheckedChange={(on) => change({ schedule: patched(schedule, { enabled: on ? undefined : false }) })}
      />
      <IconButton
        size="small"
        icon={Trash2}
        label="Remove the schedule"
        onClick={() => change({ schedule: undefined })}
      />
    </div>
  );
}

/** The next times are on the schedule's own clock, so that they agree with its words. */
function Times({ state: { next, problem, runs }, timeZone }: { state: ScheduleState; timeZone: string | undefined }) {
  const format = new Intl.DateTimeFormat(undefined, {
    timeZone,
    weekday: 'short',
    day: 'numeric',
    month: 'short',
    hour: '2-digit',
    minute: '2-digit',
    hourCycle: 'h23',
    timeZoneName: 'short',
  });
  return (
    <>
      {problem && (
        <Notice tone="warning">
          <Message text={problem} />
        </Notice>
      )}
      {timeZone && next.length > 0 && (
        <section aria-label="Next times">
          <h3>Next times</h3>
          <ol className="schedule-times">
            {next.map((at) => (
              <li key={at}>
                <time dateTime={at}>{format.format(new Date(at))}</time>
              </li>
            ))}
          </ol>
        </section>
      )}
      {runs.length > 0 && (
        <section aria-label="Last results">
          <h3>Last results</h3>
          <ol className="schedule-times">
            {runs.map((run) => (
              <li key={run.id}>
                <button type="button" className="row" onClick={() => showRun(run)}>
                  <span className="grow">
                    <When at={run.startedAt} />
                  </span>
                  <span className="muted">{runDuration(run)}</span>
                  <VerdictBadge verdict={runVerdict(run)} />
                </button>
              </li>
            ))}
          </ol>
        </section>
      )}
    </>
  );
}
