import { plural, type RunReport } from '@penstock/model';
import { ChevronDown, CloudOff, FlaskConical, Play, RotateCcw, Square } from 'lucide-react';
import { useEffect } from 'react';
import { useIsOffline } from '../api/events.ts';
import { anyNodeHas } from '../document/nodes.ts';
import { useDocument } from '../document/store.ts';
import { run } from '../runs/starting.ts';
import { activeReport, cancel, showTab, useResults } from '../runs/store.ts';
import { MODE_NAMES, TRIGGER_NAMES } from '../runs/words.ts';
import { Button, Menu } from '../ui/index.ts';
import { followResults } from './follow.ts';
import { ParamsDialog } from './runs/ParamsDialog.tsx';
import { RefusalDialog } from './runs/RefusalDialog.tsx';
import { RepeatDialog } from './runs/RepeatDialog.tsx';
import './runs/runs.css';

function progressOf({ mode, trigger, status, nodes }: RunReport, isOffline: boolean) {
  const done = nodes.filter((node) => node.status === 'done' || node.status === 'skipped').length;
  const state = status === 'queued' ? 'queued' : `${done} of ${plural(nodes.length, 'node')} done`;
  const title = `${MODE_NAMES[mode]} (${TRIGGER_NAMES[trigger]}): ${state}${isOffline ? ' when the server last answered' : ''}`;
  const count = `${done}/${nodes.length}`;
  return { title, 'aria-label': `${count} ${title}`, children: count, busy: !isOffline, icon: CloudOff };
}

export function RunControls() {
  useEffect(followResults, []);
  const active = useResults(({ reports }) =>
    activeReport({ reports: reports.filter(({ mode }) => mode !== 'preview') }),
  );
  const isOffline = useIsOffline();
  const asking = useResults((state) => state.asking);
  const repeating = useResults((state) => state.repeating);
  const refusal = useResults((state) => state.refusal);
  const starting = useResults((state) => state.starting && (state.starting.mode ?? 'run'));
  const isEmpty = useDocument(({ document }) => document.nodes.length === 0);
  const hasMarks = useDocument(({ document }) => anyNodeHas(document, 'incremental'));
  const hasSync = useDocument(({ document }) => anyNodeHas(document, 'sync'));
  const starter = (mode: RunReport['mode']) => ({
    disabled: isEmpty,
    busy: starting === mode,
    onClick: () => starting === mode || run({ mode }),
  });
  // The two buttons turn into Cancel and the progress, so the bar keeps its width and the focus stays.
  return (
    <div className="row run-controls">
      {active ? (
        <Button icon={Square} onClick={() => cancel(active.id)}>
          Cancel
        </Button>
      ) : (
        <Button icon={FlaskConical} title="Reads every row, and sends and writes nothing" {...starter('dry-run')}>
          Dry run
        </Button>
      )}
      {active ? (
        <Button
          className="run-progress"
          {...progressOf(active, isOffline)}
          onClick={() => showTab('runs', { pickedRun: active.id })}
        />
      ) : (
        <Button variant="primary" icon={Play} {...starter('run')}>
          Run
        </Button>
      )}
      {(hasMarks || hasSync) && (
        <Menu
          align="end"
          trigger={
            <Button
              variant="primary"
              className="icon-button run-more"
              icon={ChevronDown}
              disabled={active !== undefined}
              aria-label="More ways to run"
            />
          }
          items={[
            {
              label: hasMarks ? 'Run in full, ignoring the marks' : 'Run in full, updating every key',
              icon: RotateCcw,
              onSelect: () => run({ mode: 'run', full: true }),
            },
          ]}
        />
      )}
      {asking && <ParamsDialog request={asking} />}
      {repeating && <RepeatDialog {...repeating} />}
      {refusal && <RefusalDialog {...refusal} />}
    </div>
  );
}
