import {
  ExactNumber,
  type FieldPath,
  isJsonObject,
  type Json,
  NUMBER_LITERAL,
  numberFrom,
  parseWrittenJson,
  stringifyJson,
} from '@penstock/model';
import { Braces, Plus, X } from 'lucide-react';
import { type MouseEvent, type ReactNode, useContext, useState } from 'react';
import { flushSync } from 'react-dom';
import type { ControlProps } from '../../schema/spec.ts';
import { Button, IconButton, Input, Select } from '../../ui/index.ts';
import { FormContext, useProblems } from '../context.ts';
import { Group, ProblemLines } from '../Field.tsx';
import { useKindSwitch } from '../setAside.ts';
import { TemplateInput } from '../TemplateInput.tsx';
import { asText } from '../texts.ts';
import { useDraft } from '../useDraft.ts';
import { useJsonText, useSlip } from '../useJsonText.ts';
import { RecordRows } from './pairs.tsx';

interface ValueProps {
  label: string;
  path: FieldPath;
  value: Json;
  onChange(value: Json): void;
}

const KINDS = {
  text: (from: Json): Json => (from === null || Array.isArray(from) || isJsonObject(from) ? '' : asText(from)),
  number: (from: Json): Json => (NUMBER_LITERAL.test(asText(from)) ? numberFrom(asText(from)) : 0),
  true: (): Json => true,
  false: (): Json => false,
  null: (): Json => null,
  object: (): Json => ({}),
  list: (): Json => [],
};
type Kind = keyof typeof KINDS;
const KIND_OPTIONS = (Object.keys(KINDS) as Kind[]).map((kind) => ({ value: kind, label: kind }));

function kindOf(value: Json): Kind {
  if (typeof value === 'string') return 'text';
  if (typeof value === 'number' || value instanceof ExactNumber) return 'number';
  if (value === null || typeof value === 'boolean') return `${value}`;
  return Array.isArray(value) ? 'list' : 'object';
}

function NumberValue({ label, value, onChange }: ValueProps) {
  const parse = (text: string) => (NUMBER_LITERAL.test(text) ? numberFrom(text) : value);
  const [text, setText] = useDraft(value, asText, parse, onChange);
  return (
    <Input
      aria-label={`${label} value`}
      aria-invalid={!NUMBER_LITERAL.test(text)}
      inputMode="decimal"
      value={text}
      onChange={(event) => setText(event.target.value.trim())}
      onBlur={() => setText(asText(value))}
    />
  );
}

/** The rest of a row: a value's input and kind, and under them what is in it. */
function Value(props: ValueProps) {
  const { label, path, value, onChange } = props;
  const kind = kindOf(value);
  const switchKind = useKindSwitch<Json>(path);
  const choose = (chosen: Kind) => {
    const [earlier, carried] = [switchKind(kind, value, chosen), KINDS[chosen](value)];
    const isCarried = (kind === 'text' || kind === 'number') && asText(carried) === asText(value);
    onChange(isCarried ? carried : (earlier ?? carried));
  };
  return (
    <>
      {typeof value === 'string' && (
        <TemplateInput aria-label={`${label} value`} placeholder="Value" path={path} value={value} onValue={onChange} />
      )}
      {kind === 'number' && <NumberValue {...props} />}
      <Select className="rows-kind" aria-label={`${label} kind`} value={kind} options={KIND_OPTIONS} onValue={choose} />
      {(kind === 'object' || kind === 'list') && (
        <div className="rows-below nested">
          <Members {...props} label={`${label} item`} />
        </div>
      )}
    </>
  );
}

function Members({ label, path, value, onChange }: ValueProps) {
  if (!Array.isArray(value)) {
    return (
      <RecordRows label={label} path={path} value={value} onChange={(record) => onChange(record ?? {})}>
        {(line) => (
          <Value
            label={line.label}
            path={line.path}
            value={line.row.value}
            onChange={(item) => line.set({ value: item })}
          />
        )}
      </RecordRows>
    );
  }
  const addItem = ({ currentTarget }: MouseEvent) => {
    flushSync(() => onChange([...value, '']));
    currentTarget.closest('li')?.previousElementSibling?.querySelector('textarea')?.focus();
  };
  return (
    <ul className="rows">
      {value.map((item, index) => (
        <li key={index} className="rows-line">
          <Value
            label={`${label} ${index + 1}`}
            path={[...path, index]}
            value={item}
            onChange={(changed) => onChange(value.with(index, changed))}
          />
          <IconButton
            icon={X}
            size="small"
            className="rows-remove"
            label={`Remove ${label} ${index + 1}`}
            onClick={() => onChange(value.toSpliced(index, 1))}
          />
        </li>
      ))}
      <li>
        <Button variant="ghost" size="small" icon={Plus} onClick={addItem}>
          Add item
        </Button>
      </li>
    </ul>
  );
}

function usePlace(path: FieldPath) {
  const { owner } = useContext(FormContext);
  return owner && { ...owner, path };
}

function JsonText({ label, path, value, onChange }: ValueProps) {
  const { text, error, setText, discard } = useJsonText(value, {
    place: usePlace(path),
    format: (json) => stringifyJson(json, 2),
    parse: parseWrittenJson,
    onChange,
  });
  const slip = error === undefined ? [] : [{ path, message: `Not applied. ${error} A reference goes inside quotes.` }];
  const problems = [...useProblems(path), ...slip];
  return (
    <>
      <TemplateInput
        multiline
        aria-label={`${label} as JSON`}
        aria-invalid={problems.length > 0}
        path={path}
        value={text}
        onValue={setText}
      />
      <ProblemLines problems={problems} />
      {error !== undefined && (
        <div className="row">
          <Button size="small" onClick={discard}>
            Revert
          </Button>
        </div>
      )}
    </>
  );
}

const MOST_FIELDS = 200;

/** Any JSON value, as fields or as text. `frame` places the button that switches between the two. */
export function JsonEditor({
  frame,
  ...props
}: ValueProps & { frame(toggle: ReactNode, editor: ReactNode): ReactNode }) {
  const [wantsText, setWantsText] = useState(() => stringifyJson(props.value, 1).split('\n').length > MOST_FIELDS);
  const hasMembers = isJsonObject(props.value) || Array.isArray(props.value);
  const hasSlip = useSlip(usePlace(props.path)) !== undefined;
  if (hasSlip && !wantsText) setWantsText(true);
  const showsText = wantsText || !hasMembers;
  return frame(
    <IconButton
      icon={Braces}
      label="Edit as JSON"
      aria-pressed={showsText}
      disabled={!hasMembers || hasSlip}
      onClick={() => setWantsText(!wantsText)}
    />,
    showsText ? <JsonText {...props} /> : <Members {...props} />,
  );
}

export function JsonField({ spec, path, value, onChange }: ControlProps) {
  return (
    <JsonEditor
      label={spec.title ?? ''}
      path={path}
      value={value === undefined ? {} : (value as Json)}
      onChange={onChange}
      frame={(toggle, editor) => (
        <Group label={spec.title} help={spec.description} path={path} aside={toggle}>
          {editor}
        </Group>
      )}
    />
  );
}
