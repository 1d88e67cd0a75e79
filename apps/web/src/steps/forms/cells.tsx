import { canonicalJson, type Json, textOf } from '@penstock/model';
import { ArrowRight } from 'lucide-react';
import { useState } from 'react';
import { Segments } from '../../ui/index.ts';
import { settingOf, textOfSetting, typedValue } from '../values.ts';
import { ColumnsForm } from './columns.tsx';
import { ValueInput } from './conditions.tsx';
import { type FormProps, useColumnType } from './context.ts';
import { ColumnSelect, Lines, optionsOf, Part } from './parts.tsx';

type Pair = [old: string, value: Json];

/** A line with nothing in it replaces nothing. */
const recordOf = (pairs: Pair[]) => Object.fromEntries(pairs.filter(([old, value]) => old !== '' || value !== null));

export function ReplaceForm({ step: { column, values = {} }, set }: FormProps<'replace'>) {
  const type = useColumnType(column);
  // On the way, two lines may hold the same old value, which the setting cannot.
  const [typed, setTyped] = useState<Pair[]>();
  const pairs = typed && canonicalJson(recordOf(typed)) === canonicalJson(values) ? typed : Object.entries(values);
  const onItems = (items: Pair[]) => {
    setTyped(items);
    set({ values: recordOf(items) });
  };
  return (
    <>
      <ColumnSelect label="Column" value={column} onValue={(name) => set({ column: name, values })} />
      <Part name="values">
        <Lines<Pair> what="value" items={pairs} blank={['', null]} onItems={onItems}>
          {([old, value], change) => (
            <>
              <ValueInput
                label="Old value"
                placeholder="Old value"
                column={column}
                text={old}
                onText={(text) => change([text, value])}
              />
              <ArrowRight className="step-arrow" aria-hidden />
              <ValueInput
                label="New value"
                placeholder="null"
                column={column}
                text={value === null ? '' : textOf(value)}
                onText={(text) => change([old, text === '' ? null : typedValue(text, type)])}
              />
            </>
          )}
        </Lines>
      </Part>
    </>
  );
}

export function CleanForm({ step, set }: FormProps<'clean'>) {
  const options = optionsOf({ same: 'Keep the case', lower: 'lower', upper: 'UPPER' });
  return (
    <>
      <ColumnsForm step={step} set={set} />
      <Segments
        label="Case"
        value={step.case ?? 'same'}
        options={options}
        onValue={(chosen) => set({ case: chosen === 'same' ? undefined : chosen })}
      />
    </>
  );
}

export function FillForm({ step: { column, value, down }, set }: FormProps<'fill'>) {
  const type = useColumnType(column);
  return (
    <>
      <ColumnSelect label="Column" value={column} onValue={(name) => set({ column: name })} />
      <Segments
        label="Fill"
        value={down ? 'down' : 'value'}
        options={optionsOf({ value: 'With a value', down: 'From above' })}
        onValue={(way) => set({ down: way === 'down' || undefined, value: undefined })}
      />
      {!down && (
        <Part name="value">
          <ValueInput
            label="Value"
            takesParams
            column={column}
            text={textOfSetting(value)}
            onText={(text) => set({ value: text === '' ? undefined : settingOf(text, type) })}
          />
        </Part>
      )}
    </>
  );
}
