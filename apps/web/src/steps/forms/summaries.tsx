import type { MEASURES } from '@penstock/connectors';
import { freeName } from '../../document/names.ts';
import { Select } from '../../ui/index.ts';
import { isNumberType } from '../values.ts';
import { ColumnsForm } from './columns.tsx';
import { type FormProps, useOpenStep } from './context.ts';
import { ColumnChips, ColumnSelect, Lines, NameInput, optionsOf, Part } from './parts.tsx';

type Of = keyof typeof MEASURES;

interface Measure {
  name: string;
  of: Of;
  column?: string | undefined;
}

const LABELS: Record<Of | 'rows', string> = {
  rows: 'Count of rows',
  sum: 'Sum of',
  mean: 'Mean of',
  min: 'Least',
  max: 'Greatest',
  count: 'Count of values in',
  distinct: 'Distinct count of',
  first: 'First',
  list: 'List of',
};

const usualName = ({ of, column }: Omit<Measure, 'name'>): string => (column === undefined ? of : `${column}_${of}`);

export function GroupForm({ step: { by = [], values = [] }, set }: FormProps<'group'>) {
  const { columns } = useOpenStep();
  const namesBeside = (place: number) => [...by, ...values.toSpliced(place, 1).map(({ name }) => name)];
  const blank: Measure = { name: freeName('count', namesBeside(values.length)), of: 'count' };
  // An id is a number too, but nobody sums it.
  const amount = columns.findLast(
    ({ name, type }) => isNumberType(type) && !/(^|_)id$|[a-z]Id$/.test(name) && !by.includes(name),
  );
  return (
    <>
      <Part label="One row for each">
        <ColumnChips
          label="Group by"
          value={by}
          onValue={(names) => set({ by: names, values: values.length > 0 ? values : [blank] })}
        />
      </Part>
      <Part label="With" name="values">
        <Lines<Measure> what="value" items={values} blank={blank} onItems={(items) => set({ by, values: items })}>
          {(measure, change, place) => {
            // The name goes along with the measure, until it has been given one.
            const become = (other: Omit<Measure, 'name'>) => {
              const isUsual = measure.name.replace(/_\d+$/, '') === usualName(measure);
              change({ name: isUsual ? freeName(usualName(other), namesBeside(place)) : measure.name, ...other });
            };
            const choose = (of: Of | 'rows') => {
              const column =
                measure.column ?? (of === 'count' || of === 'distinct' ? columns[0] : (amount ?? columns[0]))?.name;
              become(of === 'rows' ? { of: 'count' } : { of, ...(column !== undefined && { column }) });
            };
            const countsRows = measure.of === 'count' && measure.column === undefined;
            return (
              <>
                <Select
                  aria-label="Measure"
                  value={countsRows ? 'rows' : measure.of}
                  options={optionsOf(LABELS)}
                  onValue={choose}
                />
                {!countsRows && (
                  <ColumnSelect
                    label="Column"
                    value={measure.column}
                    onValue={(column) => become({ of: measure.of, column })}
                  />
                )}
                <div className="step-wide step-inputs">
                  <span className="muted step-arrow">as</span>
                  <NameInput
                    label="Name"
                    value={measure.name}
                    taken={namesBeside(place)}
                    onValue={(name) => change({ ...measure, name })}
                  />
                </div>
              </>
            );
          }}
        </Lines>
      </Part>
    </>
  );
}

export function PivotForm({ step: { names, values }, set }: FormProps<'pivot'>) {
  return (
    <>
      <Part label="A column for each value of">
        <ColumnSelect
          label="Names from"
          value={names}
          without={values === undefined ? [] : [values]}
          onValue={(name) => set({ names: name })}
        />
      </Part>
      <Part label="Filled from">
        <ColumnSelect
          label="Values from"
          value={values}
          without={names === undefined ? [] : [names]}
          onValue={(name) => set({ values: name })}
        />
      </Part>
      <p className="field-help">Rows that agree in all other columns become one.</p>
    </>
  );
}

export function UnpivotForm({ step, set }: FormProps<'unpivot'>) {
  const { names = 'name', values = 'value', columns = [] } = step;
  const others = useOpenStep().columns.flatMap(({ name }) => (columns.includes(name) ? [] : name));
  return (
    <>
      <ColumnsForm step={step} set={set} />
      <div className="step-inputs">
        <Part label="Names to">
          <NameInput
            label="Names to"
            value={names}
            taken={[...others, values]}
            onValue={(name) => set({ names: name })}
          />
        </Part>
        <Part label="Values to">
          <NameInput
            label="Values to"
            value={values}
            taken={[...others, names]}
            onValue={(name) => set({ values: name })}
          />
        </Part>
      </div>
    </>
  );
}
