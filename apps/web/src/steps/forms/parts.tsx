import { type Column, formatPath } from '@penstock/model';
import { Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button, CommitInput, IconButton, Input, Select } from '../../ui/index.ts';
import { useOpenStep } from './context.ts';

/** Stands for no choice, as a column may have the empty name. */
const NONE = '\0';

/** `name` is the setting, by which the focus finds it. */
export function Part({ label, name, children }: { label?: string; name?: string; children: ReactNode }) {
  const { place } = useOpenStep();
  return (
    <div className="step-part" data-field={name && formatPath(['steps', place, name])}>
      {label && <span className="step-label">{label}</span>}
      {children}
    </div>
  );
}

interface ColumnSelectProps {
  label: string;
  value: string | undefined;
  onValue(name: string): void;
  /** Those that come to the step by default. */
  columns?: Pick<Column, 'name'>[] | undefined;
  without?: string[];
  placeholder?: string;
}

/** Until the columns are known, a name is typed. */
export function ColumnSelect({
  label,
  value,
  onValue,
  columns: given,
  without = [],
  placeholder = 'Choose a column…',
}: ColumnSelectProps) {
  const step = useOpenStep();
  const columns = given ?? step.columns;
  const isAwaited = !given && !step.table && step.results.input !== undefined && step.results.failedAt === undefined;
  if (columns.length === 0 && !isAwaited)
    return <CommitInput aria-label={label} placeholder="A column's name" value={value ?? ''} onCommit={onValue} />;
  const names = columns.map(({ name }) => name).filter((name) => name === value || !without.includes(name));
  const options = names.map((name) => ({ value: name, label: name }));
  return (
    <Select
      aria-label={label}
      data-unset={value === undefined}
      value={value ?? NONE}
      options={value === undefined ? [{ value: NONE, label: placeholder }, ...options] : options}
      onValue={onValue}
    />
  );
}

interface ListProps {
  label: string;
  value: string[] | undefined;
  onValue(names: string[]): void;
}

/** A few columns, in the order in which they were chosen. */
export function ColumnChips({ label, value = [], onValue, placeholder }: ListProps & { placeholder?: string }) {
  return (
    <div className="chips">
      {value.map((name) => (
        <button
          type="button"
          key={name}
          className="chip"
          aria-label={`Remove ${name}`}
          onClick={() => onValue(value.filter((other) => other !== name))}
        >
          {name}
          <X aria-hidden />
        </button>
      ))}
      <ColumnSelect
        label={label}
        value={undefined}
        without={value}
        placeholder={value.length > 0 ? 'Add a column…' : placeholder}
        onValue={(name) => onValue([...value, name])}
      />
    </div>
  );
}

const SEARCHED_FROM = 9;
const MOST_LISTED = 200;

interface ChecklistProps extends ListProps {
  items: { name: string; detail?: string }[];
  /** What stands at the end of the line of an item that is ticked. */
  asideOf?(name: string): ReactNode;
}

/** Many to tick. One that is not listed is typed, and added with Enter. */
export function Checklist({ label, value = [], onValue, items, asideOf }: ChecklistProps) {
  const [search, setSearch] = useState('');
  const names = new Set(items.map(({ name }) => name));
  const all = [...value.flatMap((name) => (names.has(name) ? [] : { name, detail: 'not in these rows' })), ...items];
  const found = all.filter(({ name }) => name.toLowerCase().includes(search.toLowerCase()));
  const unticked = found.map(({ name }) => name).filter((name) => !value.includes(name));
  const toggle = (name: string) =>
    onValue(value.includes(name) ? value.filter((other) => other !== name) : [...value, name]);
  return (
    <fieldset className="checklist" aria-label={label}>
      <div className="row">
        <Input
          aria-label={`Find among the ${label.toLowerCase()}`}
          placeholder={items.length < SEARCHED_FROM ? 'Find, or type another and press Enter' : 'Find…'}
          value={search}
          onChange={({ target }) => setSearch(target.value)}
          onKeyDown={({ key, ctrlKey, metaKey }) => {
            if (key !== 'Enter' || !search || ctrlKey || metaKey) return;
            toggle(found.length === 1 && found[0] ? found[0].name : search);
            setSearch('');
          }}
        />
        <Button
          size="small"
          variant="ghost"
          onClick={() =>
            onValue(
              unticked.length > 0
                ? [...value, ...unticked]
                : value.filter((name) => !found.some((item) => item.name === name)),
            )
          }
        >
          {unticked.length > 0 ? 'All' : 'None'}
        </Button>
      </div>
      <ul>
        {found.slice(0, MOST_LISTED).map(({ name, detail }) => (
          <li key={name} className="row">
            <label className="row grow">
              <input type="checkbox" checked={value.includes(name)} onChange={() => toggle(name)} />
              <span className="grow truncate">{name || <i className="muted">empty</i>}</span>
              <span className="muted small" aria-hidden>
                {detail}
              </span>
            </label>
            {value.includes(name) && asideOf?.(name)}
          </li>
        ))}
      </ul>
    </fieldset>
  );
}

interface LinesProps<Item> {
  /** One of them, such as "condition". */
  what: string;
  items: Item[];
  /** Undefined where no more can be added. */
  blank: Item | undefined;
  onItems(items: Item[]): void;
  children(item: Item, change: (item: Item) => void, place: number): ReactNode;
}

/** A list of like settings. It always shows one line, which becomes real as it is filled in. */
export function Lines<Item>({ what, items, blank, onItems, children }: LinesProps<Item>) {
  const shown = items.length === 0 && blank !== undefined ? [blank] : items;
  return (
    <>
      {shown.map((item, place) => (
        <fieldset key={place} className="step-lines" aria-label={`${what} ${place + 1}`}>
          <div className="step-inputs">{children(item, (changed) => onItems(shown.with(place, changed)), place)}</div>
          {shown.length > 1 && (
            <IconButton
              size="small"
              icon={X}
              label={`Remove ${what} ${place + 1}`}
              onClick={() => onItems(items.toSpliced(place, 1))}
            />
          )}
        </fieldset>
      ))}
      {blank !== undefined && items.length > 0 && (
        <Button
          size="small"
          variant="ghost"
          icon={Plus}
          className="step-more"
          onClick={() => onItems([...items, blank])}
        >
          Add a {what}
        </Button>
      )}
    </>
  );
}

/** The name of a new column. It counts once it is whole, as the steps after it follow each name that it has. */
export function NameInput({
  label,
  value = '',
  taken = [],
  onValue,
}: {
  label: string;
  value: string | undefined;
  taken?: string[];
  onValue(name: string): void;
}) {
  const refusalOf = (name: string) => {
    if (name === '') return 'A column needs a name.';
    return taken.some((other) => other.toLowerCase() === name.toLowerCase())
      ? `Another column is called ${name}.`
      : undefined;
  };
  return <CommitInput aria-label={label} placeholder={label} value={value} refusalOf={refusalOf} onCommit={onValue} />;
}

export const optionsOf = <Value extends string>(labels: Record<Value, string>) =>
  (Object.entries(labels) as [Value, string][]).map(([value, label]) => ({ value, label }));
