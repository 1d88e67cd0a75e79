import { formatCount, messageOf, plural } from '@penstock/model';
import type { ModelOverview } from '@penstock/model/api';
import { SearchX } from 'lucide-react';
import { type ReactNode, useEffect, useMemo } from 'react';
import { create } from 'zustand';
import { reasonOf } from '../api/client.ts';
import { CommandButton } from '../commands/CommandButton.tsx';
import { COMMANDS } from '../commands/commands.ts';
import { Loaded } from '../messages/Loaded.tsx';
import { useOpening } from '../models/library.ts';
import { Button, EmptyState, Notice, SearchBox, Segments, When } from '../ui/index.ts';
import { useClock } from './Distance.tsx';
import { listenToOverviewKeys } from './keys.ts';
import { FILTERS, type Filter, inOrder, matching, needsSomeone } from './listing.ts';
import { ModelList } from './ModelList.tsx';
import { lastHeardAt, useOverview } from './useOverview.ts';
import './overview.css';

const EVERYTHING = { search: '', filter: 'all' as Filter };

/** Outside the page, so that one who looks at a model comes back to the same list. */
const useView = create(() => EVERYTHING);

/** `empty` is shown in a workspace without models. */
export function OverviewPage({ empty }: { empty: ReactNode }) {
  const overview = useOverview();
  const { error } = overview;
  useEffect(() => {
    if (reasonOf(error) === 'unauthorized') useOpening.setState({ state: 'signed-out' }, true);
  }, [error]);
  return (
    <Loaded query={overview} what="the overview">
      {({ models }) => (
        <>
          {error && (
            <Notice tone="warning">
              {messageOf(error)} The models are shown as they were at <When at={lastHeardAt()} />.
            </Notice>
          )}
          {models.length === 0 ? empty : <Models all={models} isOffline={error !== null} />}
        </>
      )}
    </Loaded>
  );
}

function sharedNames(models: ModelOverview[]): Set<string> {
  const seen = new Set<string>();
  return new Set(models.map(({ name }) => name).filter((name) => seen.size === seen.add(name).size));
}

function Models({ all, isOffline }: { all: ModelOverview[]; isOffline: boolean }) {
  const { search, filter } = useView();
  const ordered = useMemo(() => inOrder(all), [all]);
  const found = useMemo(() => matching(ordered, search), [ordered, search]);
  const shown = found.filter(FILTERS[filter].keeps);
  const troubled = all.filter(needsSomeone).length;
  const options = Object.entries(FILTERS).map(([value, { label, keeps }]) => ({
    value: value as Filter,
    label: `${label} ${formatCount(found.filter(keeps).length)}`,
  }));
  useClock();
  useEffect(listenToOverviewKeys, []);
  return (
    <div className="overview" data-environments={all.some(({ environments }) => environments.some(({ name }) => name))}>
      <div className="overview-head">
        <div className="grow">
          <h2>Overview</h2>
          <p className="muted" role="status">
            {plural(all.length, 'model')}.{' '}
            {troubled === 0 ? 'Nothing needs anyone.' : `${plural(troubled, 'needs', 'need')} someone.`}
          </p>
        </div>
        <CommandButton command={COMMANDS.newModel} text="New model" variant="primary" />
      </div>
      <div className="overview-tools">
        <SearchBox label="Search models" value={search} onValue={(search) => useView.setState({ search })} />
        <Segments label="Show" value={filter} options={options} onValue={(filter) => useView.setState({ filter })} />
      </div>
      {shown.length > 0 ? (
        <ModelList models={shown} twins={sharedNames(all)} isOffline={isOffline} />
      ) : (
        <EmptyState
          icon={SearchX}
          title="No model matches"
          actions={<Button onClick={() => useView.setState(EVERYTHING)}>Show all models</Button>}
        >
          {search && 'The search looks at names, files, descriptions, environments, results and errors.'}
        </EmptyState>
      )}
    </div>
  );
}
