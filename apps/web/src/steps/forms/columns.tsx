import { type ColumnType, columnType } from '@penstock/model';
import { ArrowRight, ArrowUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { freeName } from '../../document/names.ts';
import { IconButton, Input, Select } from '../../ui/index.ts';
import { likelySeparator } from '../guesses.ts';
import { type FormProps, useOpenStep, useValues } from './context.ts';
import { Checklist, ColumnSelect, Lines, NameInput, Part } from './parts.tsx';

export function ColumnsForm({ step, set }: FormProps<'drop' | 'clean' | 'unpivot'>) {
  const items = useOpenStep().columns.map(({ name, type }) => ({ name, detail: type }));
  return (
    <Checklist
      label="Columns"
      items={items}
      value={step.columns}
      onValue={(columns) => set({ columns: columns.length > 0 ? columns : undefined })}
    />
  );
}

/** Those that are kept stand in their places, in the order that they will have. */
export function SelectForm({ step: { columns: kept = [] }, set }: FormProps<'select'>) {
  const { columns } = useOpenStep();
  const queue = kept.flatMap((name) => columns.find((column) => column.name === name) ?? []);
  const listed = columns.map((column) => (kept.includes(column.name) && queue.shift()) || column);
  const rank = (name: string) => listed.findIndex((column) => column.name === name);
  const raise = (name: string) => {
    const place = kept.indexOf(name);
    const onClick = () => set({ columns: kept.toSpliced(place, 1).toSpliced(place - 1, 0, name) });
    return place > 0 && <IconButton size="small" icon={ArrowUp} label={`Move ${name} up`} onClick={onClick} />;
  };
  return (
    <Checklist
      label="Columns"
      items={listed.map(({ name, type }) => ({ name, detail: type }))}
      value={kept}
      asideOf={raise}
      onValue={(names) => set({ columns: names.length > 0 ? names.toSorted((a, b) => rank(a) - rank(b)) : undefined })}
    />
  );
}

interface PerColumnProps<Setting> {
  settings: Record<string, Setting> | undefined;
  /** What a column that has just been chosen starts with. */
  initial(column: string): Setting;
  onSettings(settings: Record<string, Setting>): void;
  children(column: string, setting: Setting, change: (setting: Setting) => void): ReactNode;
}

/** A setting for each of some columns. */
function PerColumn<Setting>({ settings = {}, initial, onSettings, children }: PerColumnProps<Setting>) {
  const { place } = useOpenStep();
  const entries = Object.entries(settings);
  const used = Object.keys(settings);
  return (
    <>
      <Lines what="column" items={entries} blank={undefined} onItems={(items) => onSettings(Object.fromEntries(items))}>
        {([column, setting], change) => (
          <>
            <ColumnSelect
              label="Column"
              value={column}
              without={used}
              onValue={(name) => change([name, initial(name)])}
            />
            <ArrowRight className="step-arrow" aria-hidden />
            <div className="step-part" data-field={`steps[${place}].columns.to`}>
              {children(column, setting, (changed) => change([column, changed]))}
            </div>
          </>
        )}
      </Lines>
      <ColumnSelect
        label="Add a column"
        value={undefined}
        without={used}
        placeholder={used.length > 0 ? 'Add a column…' : undefined}
        onValue={(name) => onSettings({ ...settings, [name]: initial(name) })}
      />
    </>
  );
}

export function RenameForm({ step, set }: FormProps<'rename'>) {
  const renames = new Map(Object.entries(step.columns ?? {}));
  const { columns } = useOpenStep();
  const takenBeside = (own: string) => columns.flatMap(({ name }) => (name === own ? [] : (renames.get(name) ?? name)));
  return (
    <PerColumn settings={step.columns} initial={(name) => name} onSettings={(names) => set({ columns: names })}>
      {(column, name, change) => (
        <NameInput label="New name" value={name} taken={takenBeside(column)} onValue={change} />
      )}
    </PerColumn>
  );
}

const FORMAT_EXAMPLES: Partial<Record<ColumnType, string>> = {
  date: '%d/%m/%Y',
  timestamp: '%d/%m/%Y %H:%M',
  decimal: '1.234,5',
  integer: '1.234,5',
  float: '1.234,5',
};

export function TypeForm({ step, set }: FormProps<'type'>) {
  const { columns } = useOpenStep();
  const typeOf = (column: string) => columns.find(({ name }) => name === column)?.type ?? 'text';
  return (
    <PerColumn settings={step.columns} initial={typeOf} onSettings={(types) => set({ columns: types })}>
      {(column, setting, change) => {
        const { type, format = '' } = typeof setting === 'string' ? { type: setting, format: '' } : setting;
        return (
          <>
            <Select<ColumnType>
              aria-label="Type"
              value={type}
              options={columnType.options.map((value) => ({ value, label: value }))}
              onValue={change}
            />
            {FORMAT_EXAMPLES[type] && (format || typeOf(column) !== type) && (
              <Input
                aria-label="Format"
                title="Needed only where the spelling is not clear."
                placeholder={`As in ${FORMAT_EXAMPLES[type]}`}
                value={format}
                onChange={({ target }) => change(target.value ? { type, format: target.value } : type)}
              />
            )}
          </>
        );
      }}
    </PerColumn>
  );
}

export function SplitForm({ step: { column, by, into = [] }, set }: FormProps<'split'>) {
  const others = useOpenStep().columns.flatMap(({ name }) => (name === column ? [] : name));
  const likely = likelySeparator(useValues(column).map(({ value }) => value));
  const partOf = (name: string, count: number) => freeName(`${name}_${count}`, [...others, ...into]);
  return (
    <>
      <div className="step-inputs">
        <Part label="Column">
          <ColumnSelect
            label="Column"
            value={column}
            onValue={(name) =>
              set({ column: name, ...(into.length === 0 && { into: [partOf(name, 1), partOf(name, 2)] }) })
            }
          />
        </Part>
        <Part label={by === ' ' ? 'At a space' : 'At'} name="by">
          <Input
            aria-label="At"
            placeholder={likely === ' ' ? 'Such as a space' : `Such as ${likely}`}
            value={by ?? ''}
            onChange={({ target }) => set({ by: target.value || undefined })}
          />
        </Part>
      </div>
      {column !== undefined && (
        <Part label="Into">
          <Lines
            what="part"
            items={into}
            blank={partOf(column, into.length + 1)}
            onItems={(names) => set({ into: names })}
          >
            {(name, change, place) => (
              <NameInput
                label={`Name of part ${place + 1}`}
                value={name}
                taken={[...others, ...into.toSpliced(place, 1)]}
                onValue={change}
              />
            )}
          </Lines>
        </Part>
      )}
    </>
  );
}

/** Only nested values are JSON, so where some are, those are offered. */
export function NestedForm({ step, set }: FormProps<'flatten' | 'expand'>) {
  const nested = useOpenStep().columns.filter(({ type }) => type === 'json');
  return (
    <ColumnSelect
      label="Column"
      columns={nested.length > 0 ? nested : undefined}
      value={step.column}
      onValue={(column) => set({ column })}
    />
  );
}
