import { plural } from '@penstock/model';
import { RECENT_RUNS, type RunSummary } from '@penstock/model/api';
import { type MouseEvent, useState } from 'react';
import { describeRun, summaryVerdict } from './words.ts';

const STEP = 6;
const BAR = 4;
const WIDTH = RECENT_RUNS * STEP;
const HEIGHT = 22;
const LOWEST = 4;

const leftOf = (age: number): number => WIDTH - (age + 1) * STEP;

/** A bar for each run, as high as it took long, with the newest on the right. One path holds all bars of a colour. */
export function RunChart({ runs, onPick }: { runs: RunSummary[]; onPick(run: RunSummary): void }) {
  const [pointed, setPointed] = useState(-1);
  const longest = Math.max(1, ...runs.map(({ milliseconds = 0 }) => milliseconds));
  const paths = new Map<string, string>();
  const counts = new Map<string, number>();
  for (const [age, run] of runs.entries()) {
    const { tone, label } = summaryVerdict(run);
    const height = Math.round(LOWEST + ((HEIGHT - LOWEST) * (run.milliseconds ?? longest / 2)) / longest);
    paths.set(tone, `${paths.get(tone) ?? ''}M${leftOf(age) + 1} ${HEIGHT}v-${height}h${BAR}v${height}z`);
    counts.set(label, (counts.get(label) ?? 0) + 1);
  }
  const tally = [...counts].map(([label, count]) => `${count} ${label.toLowerCase()}`).join(', ');
  const ageAt = ({ currentTarget, clientX }: MouseEvent) => {
    const { right, width } = currentTarget.getBoundingClientRect();
    return Math.floor(((right - clientX) / width) * RECENT_RUNS);
  };
  const run = runs[pointed];
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the last result is a button that leads to the list of these runs
    <svg
      className="run-chart"
      role="img"
      aria-label={`${plural(runs.length, 'recent run')}: ${tally}`}
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      data-pointed={run !== undefined}
      onMouseMove={(event) => setPointed(ageAt(event))}
      onMouseLeave={() => setPointed(-1)}
      onClick={() => run && onPick(run)}
    >
      {run && <title>{describeRun(run)}</title>}
      {run && <rect x={leftOf(pointed)} width={STEP} height={HEIGHT} />}
      {runs.length < RECENT_RUNS && <line x1={1} x2={leftOf(runs.length - 1)} y1={HEIGHT - 1} y2={HEIGHT - 1} />}
      {[...paths].map(([tone, path]) => (
        <path key={tone} data-tone={tone} d={path} />
      ))}
    </svg>
  );
}
