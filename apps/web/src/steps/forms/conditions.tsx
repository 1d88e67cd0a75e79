import { type Condition, TESTS, type Test, takesValue } from '@penstock/connectors';
import { type ColumnType, formatCount, formatReference, type Json, plural } from '@penstock/model';
import { useState } from 'react';
import { useDocument } from '../../document/store.ts';
import { patched } from '../../document/values.ts';
import { Input, Select, useSuggestions } from '../../ui/index.ts';
import { settingOf, textOfSetting } from '../values.ts';
import { useColumnType, useValues } from './context.ts';
import { Checklist, ColumnSelect, optionsOf } from './parts.tsx';

interface ValueInputProps {
  label: string;
  /** Whose values are offered. */
  column: string | undefined;
  text: string;
  onText(text: string): void;
  placeholder?: string;
  takesParams?: boolean;
}

/** Free text, with the column's own values on offer. */
export function ValueInput({ label, column, text, onText, placeholder = 'Value', takesParams }: ValueInputProps) {
  // A number has no way to be "1." on its way to 1.5.
  const [typed, setTyped] = useState<string>();
  const params = useDocument(({ document }) => document.params);
  const offers = [
    ...useValues(column).map(({ value, count }) => ({ label: value, detail: plural(count, 'row') })),
    ...Object.keys((takesParams && params) || {}).map((attribute) => ({
      label: formatReference({ source: 'params', attribute }),
      detail: 'parameter',
    })),
  ].filter(({ label }) => label !== '' && label.toLowerCase().includes(typed?.toLowerCase() ?? ''));
  const accept = (value: string) => () => {
    setTyped(undefined);
    onText(value);
  };
  const { inputProps, wrap, show } = useSuggestions(
    offers.map((offer) => ({ ...offer, accept: accept(offer.label) })),
    { takenBy: [] },
  );
  return wrap(
    <Input
      {...inputProps}
      aria-label={label}
      placeholder={placeholder}
      value={typed ?? text}
      onClick={() => show(true)}
      onBlur={() => {
        setTyped(undefined);
        show(false);
      }}
      onChange={({ target }) => {
        setTyped(target.value);
        onText(target.value);
        show(true);
      }}
    />,
  );
}

const TIME_TESTS = { ...TESTS, '<': 'is before', '<=': 'is not after', '>': 'is after', '>=': 'is not before' };

export const testOptions = (type: ColumnType | undefined) =>
  optionsOf<Test>(type === 'date' || type === 'timestamp' ? TIME_TESTS : TESTS);

export type ConditionDraft = Partial<Condition>;

/** The condition with another test, and as much of its value as that can take. */
export function withTest({ column, value }: ConditionDraft, is: Test): ConditionDraft {
  const values = [value ?? []].flat();
  const kept = is === 'in' ? (values.length > 0 ? values : undefined) : values[0];
  return patched({}, { column, is, value: takesValue(is) ? kept : undefined });
}

interface ConditionProps {
  condition: ConditionDraft;
  onChange(condition: ConditionDraft): void;
}

export function ConditionValue({ condition, onChange }: ConditionProps) {
  const { column, is = '=', value } = condition;
  const own = useColumnType(column);
  const values = useValues(is === 'in' ? column : undefined);
  // Text is less or more than a number by what it counts.
  const type = is === 'contains' || is === 'starts-with' ? 'text' : own === 'text' && /[<>]/.test(is) ? 'json' : own;
  const set = (given: Json | undefined) => onChange(patched(condition, { value: given }));
  if (!takesValue(is)) return null;
  if (is !== 'in')
    return (
      <ValueInput
        label="Value"
        placeholder={value === null ? 'null' : undefined}
        takesParams
        column={column}
        text={textOfSetting(value)}
        onText={(text) => set(text === '' ? undefined : settingOf(text, type))}
      />
    );
  return (
    <Checklist
      label="Values"
      items={values.map(({ value, count }) => ({ name: value, detail: formatCount(count) }))}
      value={[value ?? []].flat().map(textOfSetting)}
      onValue={(texts) => set(texts.length > 0 ? texts.map((text) => settingOf(text, type)) : undefined)}
    />
  );
}

export function ConditionInputs({ condition, onChange }: ConditionProps) {
  return (
    <>
      <ColumnSelect label="Column" value={condition.column} onValue={(column) => onChange({ ...condition, column })} />
      <Select
        aria-label="Test"
        value={condition.is ?? '='}
        options={testOptions(useColumnType(condition.column))}
        onValue={(is) => onChange(withTest(condition, is))}
      />
      <div className="step-wide">
        <ConditionValue {...{ condition, onChange }} />
      </div>
    </>
  );
}
