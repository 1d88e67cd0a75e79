import { ChevronDown, ChevronUp } from 'lucide-react';
import { type Dispatch, lazy, type SetStateAction, Suspense, useEffect, useState } from 'react';
import { Canvas } from '../canvas/Canvas.tsx';
import { Palette } from '../canvas/Palette.tsx';
import { hasError } from '../form/context.ts';
import { Inspector } from '../inspector/Inspector.tsx';
import { useNavigation } from '../navigation/navigation.ts';
import { usePreferences } from '../navigation/preferences.ts';
import { ProblemList } from '../problems/ProblemList.tsx';
import { useProblemStore } from '../problems/store.ts';
import { ResultsPanel } from '../results/ResultsPanel.tsx';
import { useResults } from '../runs/store.ts';
import { Boundary, EmptyState, IconButton } from '../ui/index.ts';
import { Splitter } from './Splitter.tsx';

const JsonView = lazy(() => import('../code/JsonView.tsx'));

type ResultsSize = 'folded' | 'usual' | 'full';

const isPhone = (): boolean => matchMedia('(width < 760px)').matches;

function Results({ size, setSize }: { size: ResultsSize; setSize: Dispatch<SetStateAction<ResultsSize>> }) {
  const height = usePreferences(({ resultsHeight }) => resultsHeight);
  const problemCount = useProblemStore(({ problems }) => problems.length);
  const hasErrors = useProblemStore(({ problems }) => hasError(problems));
  useEffect(
    () =>
      useResults.subscribe((now, before) => {
        if (now.reveals !== before.reveals || now.tab !== before.tab)
          setSize((was) => (isPhone() ? 'full' : was === 'folded' ? 'usual' : was));
      }),
    [setSize],
  );
  // A field that is asked for must be in sight.
  useEffect(
    () => useNavigation.subscribe(({ field }) => field && setSize((was) => (was === 'full' ? 'usual' : was))),
    [setSize],
  );
  const sizers = (
    <div className="row tight">
      <IconButton
        icon={ChevronUp}
        size="small"
        label={size === 'folded' ? 'Show results' : 'Maximise results'}
        disabled={size === 'full'}
        onClick={() => setSize(size === 'folded' ? 'usual' : 'full')}
      />
      <IconButton
        icon={ChevronDown}
        size="small"
        label={size === 'full' ? 'Restore results' : 'Hide results'}
        disabled={size === 'folded'}
        onClick={() => setSize(size === 'full' ? 'usual' : 'folded')}
      />
    </div>
  );
  return (
    <section
      className="results-pane"
      aria-label="Results"
      data-size={size}
      style={size === 'usual' ? { height } : undefined}
    >
      {size === 'usual' && (
        <Splitter
          label="Height of the results"
          orientation="horizontal"
          size={height}
          min={140}
          max={window.innerHeight - 180}
          onSize={(resultsHeight) => usePreferences.setState({ resultsHeight })}
        />
      )}
      <Boundary>
        <ResultsPanel problems={<ProblemList />} problemCount={problemCount} hasErrors={hasErrors} aside={sizers} />
      </Boundary>
    </section>
  );
}

function InspectorPane({ inert }: { inert: boolean }) {
  const width = usePreferences(({ inspectorWidth }) => inspectorWidth);
  return (
    <section className="inspector" aria-label="Inspector" inert={inert} style={{ width }}>
      <Splitter
        label="Width of the inspector"
        orientation="vertical"
        size={width}
        min={380}
        max={window.innerWidth - 480}
        onSize={(inspectorWidth) => usePreferences.setState({ inspectorWidth })}
      />
      <Inspector />
    </section>
  );
}

/** The open model: its canvas or JSON, the inspector and the results. */
export function Workbench() {
  const [size, setSize] = useState<ResultsSize>(() =>
    isPhone() && useResults.getState().tab === 'runs' ? 'full' : 'usual',
  );
  const view = useNavigation((state) => state.view);
  return (
    <div className="workbench">
      <div className="design-pane" inert={size === 'full'}>
        {view === 'canvas' && <Palette />}
        <Boundary key={view}>
          <Suspense fallback={<EmptyState busy title="Loading…" />}>
            {view === 'canvas' ? <Canvas /> : <JsonView />}
          </Suspense>
        </Boundary>
      </div>
      <InspectorPane inert={size === 'full'} />
      <Results size={size} setSize={setSize} />
    </div>
  );
}
