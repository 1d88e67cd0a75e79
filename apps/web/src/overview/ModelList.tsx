import { formatCount } from '@penstock/model';
import type { ModelOverview } from '@penstock/model/api';
import { useDeferredValue } from 'react';
import { needsSomeone } from './listing.ts';
import { ModelLine } from './ModelLine.tsx';

/** More than fill a screen. The rest are drawn once these are in view. */
const FIRST_LINES = 30;

interface ModelListProps {
  models: ModelOverview[];
  /** The names that several models have. */
  twins: ReadonlySet<string>;
  isOffline: boolean;
}

export function ModelList({ models, twins, isOffline }: ModelListProps) {
  const drawn = useDeferredValue(Number.POSITIVE_INFINITY, FIRST_LINES);
  const troubled = models.filter(needsSomeone);
  const rest = models.slice(troubled.length);
  const groups = [
    { title: 'Need someone', all: troubled, most: drawn },
    { title: troubled.length > 0 ? 'Other models' : 'Models', all: rest, most: Math.max(0, drawn - troubled.length) },
  ];
  return groups.map(
    ({ title, all, most }, at) =>
      all.length > 0 && (
        <section key={at} className="model-group">
          <div className="group-head">
            <h3>
              {title} <span className="muted">{formatCount(all.length)}</span>
            </h3>
            <div className="results-line" aria-hidden>
              <span className="environment-name">Environment</span>
              <span className="last-run">Last run</span>
              <span className="row-count">Rows</span>
              <span className="duration">Duration</span>
              <span className="run-chart">Recent runs</span>
              <span className="next-run">Next run</span>
            </div>
          </div>
          <ul aria-label={title}>
            {all.slice(0, most).map((model) => (
              <ModelLine key={model.key} model={model} isTwin={twins.has(model.name)} isOffline={isOffline} />
            ))}
          </ul>
        </section>
      ),
  );
}
