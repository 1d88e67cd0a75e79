import { Input, Segments, Select } from '../../ui/index.ts';
import { type ConditionDraft, ConditionInputs } from './conditions.tsx';
import type { FormProps } from './context.ts';
import { ColumnChips, ColumnSelect, Lines, optionsOf, Part } from './parts.tsx';

export function FilterForm({ step: { where = [], match = 'all' }, set }: FormProps<'filter'>) {
  return (
    <>
      {where.length > 1 && (
        <Segments
          label="Match"
          value={match}
          options={optionsOf({ all: 'All of these', any: 'Any of these' })}
          onValue={(chosen) => set({ match: chosen === 'all' ? undefined : chosen })}
        />
      )}
      <Lines<ConditionDraft>
        what="condition"
        items={where}
        blank={{ is: '=' }}
        onItems={(items) => set({ where: items })}
      >
        {(condition, onChange) => <ConditionInputs {...{ condition, onChange }} />}
      </Lines>
    </>
  );
}

export function SortForm({ step: { by = [] }, set }: FormProps<'sort'>) {
  return (
    <Lines<Partial<(typeof by)[number]>> what="column" items={by} blank={{}} onItems={(items) => set({ by: items })}>
      {({ column, descending }, change) => (
        <>
          <ColumnSelect
            label="Column"
            value={column}
            onValue={(name) => change({ column: name, ...(descending && { descending }) })}
          />
          <Select
            aria-label="Order"
            value={descending ? 'descending' : 'ascending'}
            options={optionsOf({ ascending: 'ascending', descending: 'descending' })}
            onValue={(order) =>
              change({ ...(column !== undefined && { column }), ...(order === 'descending' && { descending: true }) })
            }
          />
        </>
      )}
    </Lines>
  );
}

export function DedupeForm({ step: { key, keep = 'first' }, set }: FormProps<'dedupe'>) {
  return (
    <>
      <Part label="Rows are the same if they share">
        <ColumnChips
          label="Key"
          placeholder="All columns"
          value={key}
          onValue={(names) => set({ key: names.length > 0 ? names : undefined })}
        />
      </Part>
      <Segments
        label="Keep"
        value={keep}
        options={optionsOf({ first: 'Keep the first', last: 'Keep the last' })}
        onValue={(chosen) => set({ keep: chosen === 'first' ? undefined : chosen })}
      />
    </>
  );
}

export function LimitForm({ step: { rows }, set }: FormProps<'limit'>) {
  return (
    <Part label="How many rows">
      <Input
        aria-label="Rows"
        type="number"
        min={0}
        value={rows ?? ''}
        onChange={({ target }) => set({ rows: target.value === '' ? undefined : Number(target.value) })}
      />
    </Part>
  );
}
