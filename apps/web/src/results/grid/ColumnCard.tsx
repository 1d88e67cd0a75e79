import { type Column, formatCount, plural, shorten } from '@penstock/model';
import type { ColumnProfile, View } from '@penstock/model/api';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { useState } from 'react';
import { formatShare } from '../../runs/words.ts';
import type { StepAction } from '../../steps/gridActions.ts';
import { Badge, Button, Input, Select } from '../../ui/index.ts';
import { Histogram } from './Spread.tsx';
import { FILTER_WORDS, type Filter, filtersFor, needsValue, sortOf, withFilters, withSort } from './view.ts';

/** A profile holds only so much of a long value. */
const SHORTENED_AT = 200;

interface ColumnCardProps {
  column: Column;
  profile: ColumnProfile | undefined;
  rowCount: number;
  actions: StepAction[];
  onAction(action: StepAction): void;
  view: View;
  onView(view: View): void;
}

/** All that is known of a column, and all that can be done with it. */
export function ColumnCard({ column, profile, rowCount, actions, onAction, view, onView }: ColumnCardProps) {
  const sort = sortOf(view, column.name);
  const filter = (op: Filter['op'], value?: string) => onView(withFilters(view, { column: column.name, op, value }));
  const sortButton = (order: 'ascending' | 'descending') => (
    <Button
      size="small"
      icon={order === 'ascending' ? ArrowUp : ArrowDown}
      aria-pressed={sort === order}
      onClick={() => onView(withSort(view, column.name, sort === order ? undefined : order))}
    >
      Sort {order}
    </Button>
  );
  return (
    <div className="column-card">
      <div className="stack">
        <div className="row">
          <strong className="truncate">{column.name}</strong>
          <Badge>{column.type}</Badge>
          <span className="grow" />
          {profile && (
            <span className="muted small">
              {profile.nulls === 0
                ? 'no nulls'
                : `${plural(profile.nulls, 'null')} (${formatShare(profile.nulls, rowCount)})`}
            </span>
          )}
        </div>
        <FilterForm column={column} onFilter={filter} />
        <div className="row">
          {sortButton('ascending')}
          {sortButton('descending')}
        </div>
        {profile?.histogram?.length ? (
          <div>
            <Histogram bins={profile.histogram} />
            <div className="row histogram-ends muted small">
              <span className="truncate">{profile.histogram[0]?.from}</span>
              <span className="truncate">{profile.histogram.at(-1)?.to}</span>
            </div>
          </div>
        ) : (
          <ul className="top-list" aria-label="Commonest values">
            {profile?.top?.map(({ value, count }) => (
              <li key={value}>
                <button
                  type="button"
                  className="row"
                  title="Show only these rows"
                  onClick={() => filter(value.length < SHORTENED_AT ? 'equals' : 'contains', value)}
                >
                  <span className="top-share" style={{ width: `${(100 * count) / rowCount}%` }} />
                  <span className="grow truncate">{shorten(value) || '""'}</span>
                  <span className="muted">{formatCount(count)}</span>
                </button>
              </li>
            ))}
          </ul>
        )}
      </div>
      {actions.length > 0 && (
        <section className="column-steps" aria-label="Add a step">
          <h3 className="muted small">Add a step</h3>
          {actions.map((action) => (
            <button
              key={action.label}
              type="button"
              className="menu-item"
              title={action.detail}
              onClick={() => onAction(action)}
            >
              <action.icon aria-hidden />
              {action.label}
            </button>
          ))}
        </section>
      )}
    </div>
  );
}

function FilterForm({ column, onFilter }: { column: Column; onFilter(op: Filter['op'], value?: string): void }) {
  const ops = filtersFor(column.type);
  const [op, setOp] = useState(ops[0]);
  const [value, setValue] = useState('');
  return (
    <form
      className="row filter-form"
      onSubmit={(event) => {
        event.preventDefault();
        onFilter(op, needsValue(op) ? value : undefined);
      }}
    >
      <Select<Filter['op']>
        aria-label="Comparison"
        value={op}
        onValue={setOp}
        options={ops.map((one) => ({ value: one, label: FILTER_WORDS[one] }))}
      />
      <Input
        aria-label="Value"
        autoFocus
        disabled={!needsValue(op)}
        value={value}
        onChange={({ target }) => setValue(target.value)}
      />
      <Button type="submit">Filter</Button>
    </form>
  );
}
