import { type FieldPath, isJsonObject, type Json } from '@penstock/model';
import { CircleDashed } from 'lucide-react';
import { type ReactNode, useContext } from 'react';
import { patched } from '../../document/values.ts';
import type { ControlProps } from '../../schema/spec.ts';
import { IconButton, Input, SuggestInput } from '../../ui/index.ts';
import { FormContext, useChoices } from '../context.ts';
import { Group } from '../Field.tsx';
import { TemplateInput } from '../TemplateInput.tsx';
import { asText, type Entry, entriesIn } from '../texts.ts';
import { useDraft } from '../useDraft.ts';
import { type RowProps, Rows } from './Rows.tsx';

const BLANK: Entry = { name: '', value: '' };

function NameInput({
  row,
  label,
  invalid,
  set,
  choices = [],
  placeholder = 'Name',
}: RowProps<Entry> & { choices?: readonly string[]; placeholder?: string }) {
  return (
    <SuggestInput
      className="rows-name"
      aria-label={`${label} name`}
      aria-invalid={invalid && row.name === ''}
      placeholder={placeholder}
      value={asText(row.name)}
      choices={choices}
      onValue={(name) => set({ name })}
    />
  );
}

function TemplateValue({ row, label, path, invalid, set }: RowProps<Entry>) {
  return (
    <TemplateInput
      aria-label={`${label} value`}
      aria-invalid={invalid && row.name !== ''}
      placeholder="Value"
      path={path}
      value={asText(row.value)}
      onValue={(value) => set({ value })}
    />
  );
}

interface PairRowsProps extends Pick<ControlProps, 'path' | 'value'> {
  label: string;
  withFilename?: boolean;
  withOptional?: boolean;
  onRows(rows: Entry[]): void;
}

/** A list of {name, value}, whose values take references. */
export function PairRows({ label, path, value, withFilename, withOptional, onRows }: PairRowsProps) {
  return (
    <Rows
      label={label}
      rows={entriesIn(value)}
      blank={BLANK}
      pathOf={(_, index) => [...path, index]}
      onRows={(rows) => onRows(rows.map((row) => patched(row, {})))}
    >
      {(line) => (
        <>
          <NameInput {...line} />
          <TemplateValue {...line} />
          {withOptional && (
            <IconButton
              icon={CircleDashed}
              size="small"
              className="rows-flag"
              label={`Leave ${line.label} out when empty`}
              aria-pressed={line.row.optional === true}
              disabled={line.row.name === '' && !line.row.optional}
              onClick={() => line.set({ optional: line.row.optional ? undefined : true })}
            />
          )}
          {withFilename && (
            <Input
              className="rows-extra"
              aria-label={`${line.label} file name`}
              placeholder="File name"
              value={line.row.filename ?? ''}
              onChange={(event) => line.set({ filename: event.target.value || undefined })}
            />
          )}
        </>
      )}
    </Rows>
  );
}

export function PairsField({ spec, path, value, onChange }: ControlProps) {
  return (
    <Group label={spec.title} help={spec.description} path={path}>
      <PairRows
        label={spec.title ?? ''}
        path={path}
        value={value}
        withOptional={spec.items?.properties?.optional !== undefined}
        onRows={(rows) => onChange(rows.length ? rows : undefined)}
      />
    </Group>
  );
}

interface RecordRowsProps {
  label: string;
  path: FieldPath;
  value: unknown;
  /** What a new row's value starts as. */
  initial?: Json;
  placeholder?: string;
  /** Gets undefined for no rows. */
  onChange(value: Json | undefined): void;
  children(line: RowProps<Entry>): ReactNode;
}

/** `known` is the last name that was the row's alone, which it keeps while it has none or another row's. */
type RecordEntry = Entry & { known?: string };

function toRecord(rows: RecordEntry[]): Json | undefined {
  const kept = rows.flatMap(({ known, value }) => (known === undefined ? [] : [[known, value] as const]));
  return kept.length ? Object.fromEntries(kept) : undefined;
}

function withKnownNames(rows: RecordEntry[]): RecordEntry[] {
  const taken = new Set(rows.map(({ known }) => known));
  return rows.map((row) => {
    if (row.name === '' || taken.has(row.name)) return row;
    taken.add(row.name);
    return { ...row, known: row.name };
  });
}

const toEntries = (record: Json | undefined): RecordEntry[] =>
  Object.entries(record ?? {}).map(([name, value]) => ({ name, value, known: name }));

/** An object as rows. A row without a name of its own stays on the screen, and says how it counts. */
export function RecordRows({ label, path, value, initial = '', placeholder, onChange, children }: RecordRowsProps) {
  const record = isJsonObject(value) && Object.keys(value).length ? value : undefined;
  const [rows, setRows] = useDraft<Json | undefined, RecordEntry[]>(record, toEntries, toRecord, onChange);
  const { onRename } = useContext(FormContext);
  const onRows = (changed: RecordEntry[]) => {
    const settled = withKnownNames(changed);
    setRows(settled);
    for (const [index, { known }] of changed.entries()) {
      const name = settled[index]?.known;
      if (known !== undefined && name !== undefined && known !== name) onRename?.([...path, known], [...path, name]);
    }
  };
  const choices = useChoices(path).filter((choice) => !rows.some(({ name }) => name === choice));
  const errorOf = ({ name, known }: RecordEntry) => {
    if (name === known) return undefined;
    const fault = name === '' ? 'This row needs a name.' : `"${name}" is there twice.`;
    return `${fault} Until it has one of its own, it ${known === undefined ? 'is left out' : `stays "${known}"`}.`;
  };
  return (
    <Rows<RecordEntry>
      label={label}
      rows={rows}
      blank={{ name: '', value: initial }}
      onRows={onRows}
      pathOf={({ name, known }) => [...path, known ?? name]}
      errorOf={errorOf}
    >
      {(line) => (
        <>
          <NameInput {...line} choices={choices} placeholder={placeholder} />
          {children(line)}
        </>
      )}
    </Rows>
  );
}

function TextValue({ row, label, path, invalid, set, secret }: RowProps<Entry> & { secret?: boolean }) {
  const choices = useChoices(path);
  return (
    <SuggestInput
      aria-label={`${label} value`}
      aria-invalid={invalid && row.name !== ''}
      placeholder={choices.length ? 'Column' : 'Value'}
      type={secret ? 'password' : 'text'}
      value={asText(row.value)}
      choices={choices}
      onValue={(value) => set({ value })}
    />
  );
}

export function RecordField({ spec, path, value, onChange }: ControlProps) {
  return (
    <Group label={spec.title} help={spec.description} path={path}>
      <RecordRows label={spec.title ?? ''} path={path} value={value} placeholder={spec.placeholder} onChange={onChange}>
        {(line) =>
          spec.widget === 'template' ? <TemplateValue {...line} /> : <TextValue {...line} secret={spec.secret} />
        }
      </RecordRows>
    </Group>
  );
}
