import { catalog } from '@penstock/connectors';
import { connectionNames, type Json, paramFromText, textOf } from '@penstock/model';
import { X } from 'lucide-react';
import { type EnvironmentPart, overridesOf, setOverrides } from '../../document/environments.ts';
import { edit, useDocument } from '../../document/store.ts';
import { patched } from '../../document/values.ts';
import { Field } from '../../form/index.ts';
import { asText } from '../../form/texts.ts';
import { useDraft } from '../../form/useDraft.ts';
import type { InputProps } from '../../schema/spec.ts';
import { IconButton, Input, Select } from '../../ui/index.ts';
import { useConnections } from '../fields/ConnectionField.tsx';

interface OverrideProps extends InputProps {
  /** What the model has without an environment. */
  own: Json;
  value: Json | undefined;
  onChange(value: Json | undefined): void;
}

function ParamInput({ own, value, onChange, ...input }: OverrideProps) {
  const parse = (text: string): Json | undefined => {
    try {
      return text === '' ? undefined : paramFromText(text, own);
    } catch {
      return text;
    }
  };
  const [text, setText] = useDraft(value, (given) => (given === undefined ? '' : textOf(given)), parse, onChange);
  return (
    <Input
      {...input}
      value={text}
      placeholder={value === undefined ? textOf(own) : 'Empty'}
      onChange={({ target }) => setText(target.value)}
    />
  );
}

function ConnectionSelect({ own, value, onChange, ...input }: OverrideProps) {
  const connections = useConnections() ?? [];
  const typeOf = (wanted: Json) =>
    catalog.findConnection(connections.find(({ name }) => name === wanted)?.settings?.url)?.type;
  const fitting = connections.filter(({ name }) => name !== own && typeOf(name) === (typeOf(own) ?? typeOf(name)));
  const options = [{ value: '', label: 'The same' }, ...fitting.map(({ name }) => ({ value: name, label: name }))];
  return <Select {...input} value={asText(value)} options={options} onValue={(name) => onChange(name || undefined)} />;
}

/** A line for each parameter or connection of the model, and for each that the environment names and the model lacks. */
export function Overrides({ environment, part }: { environment: string; part: EnvironmentPart }) {
  const document = useDocument((state) => state.document);
  const overrides = overridesOf(document, environment, part);
  const owns = new Map<string, Json>(
    part === 'params' ? Object.entries(document.params ?? {}) : connectionNames(document).map((name) => [name, name]),
  );
  const names = [...new Set([...owns.keys(), ...Object.keys(overrides)])];
  if (names.length === 0) return null;
  const Control = part === 'params' ? ParamInput : ConnectionSelect;
  return (
    <div className="overrides">
      <h3>{part === 'params' ? 'Parameters' : 'Connections'}</h3>
      {names.map((name) => {
        const value = Object.hasOwn(overrides, name) ? overrides[name] : undefined;
        const set = (given: Json | undefined) =>
          edit((now) => setOverrides(now, environment, part, patched(overrides, { [name]: given })));
        return (
          <Field key={name} label={name} path={['environments', environment, part, name]}>
            {(input) => (
              <div className="row">
                <Control {...input} own={owns.get(name) ?? null} value={value} onChange={set} />
                {!owns.has(name) && (
                  <IconButton size="small" icon={X} label={`Remove ${name}`} onClick={() => set(undefined)} />
                )}
              </div>
            )}
          </Field>
        );
      })}
    </div>
  );
}
