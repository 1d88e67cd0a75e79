import { formatCount, MASK, NUMBER_LITERAL } from '@penstock/model';
import { type ControlProps, type InputProps, typesOf } from '../../schema/spec.ts';
import { Input, Select, SuggestInput, Switch, TextArea } from '../../ui/index.ts';
import { useChoices } from '../context.ts';
import { Field } from '../Field.tsx';
import { TemplateInput } from '../TemplateInput.tsx';
import { asText, numberOrText } from '../texts.ts';
import { TIME_ZONES } from '../timeZones.ts';
import { useDraft } from '../useDraft.ts';
import { ListInput } from './ListInput.tsx';
import { MethodInput } from './MethodInput.tsx';
import { TimeFormatInput } from './TimeFormatInput.tsx';

type Props = ControlProps & { input: InputProps };

/** A field with a single input. */
export function ScalarField(props: ControlProps) {
  const { spec, path } = props;
  const isSwitch = spec.type === 'boolean' && spec.default !== undefined;
  const isShort =
    spec.type === 'integer' || spec.type === 'number' || spec.enum !== undefined || spec.widget === 'method';
  return (
    <Field
      label={spec.title}
      help={spec.description}
      path={path}
      layout={isSwitch ? 'switch' : isShort ? 'half' : undefined}
    >
      {(input) => <ScalarInput {...props} input={input} />}
    </Field>
  );
}

function ScalarInput(props: Props) {
  const { spec, value, onChange, input } = props;
  if (spec.enum) return <EnumInput {...props} />;
  if (spec.widget === 'method') return <MethodInput {...props} />;
  if (spec.widget === 'time-format') return <TimeFormatInput {...props} />;
  if (spec.type === 'array') return <ListInput {...props} />;
  if (spec.type !== 'boolean') return <TextInput {...props} />;
  if (spec.default !== undefined) {
    const set = (on: boolean) => onChange(on === spec.default ? undefined : on);
    return <Switch {...input} checked={(value ?? spec.default) === true} onCheckedChange={set} />;
  }
  const options = [
    { value: '', label: 'Default' },
    { value: 'true', label: 'Yes' },
    { value: 'false', label: 'No' },
  ];
  return (
    <Select
      {...input}
      value={asText(value)}
      options={options}
      onValue={(chosen) => onChange(chosen ? chosen === 'true' : undefined)}
    />
  );
}

function EnumInput({ spec, required, value, onChange, input }: Props) {
  const options = (spec.enum ?? []).map((name) => ({ value: name, label: name }));
  if (spec.default === undefined)
    options.unshift({ value: '', label: required ? 'Choose…' : (spec.placeholder ?? 'Automatic') });
  const set = (chosen: string) => onChange(chosen === '' || chosen === spec.default ? undefined : chosen);
  return <Select {...input} value={asText(value ?? spec.default)} options={options} onValue={set} />;
}

function TextInput({ spec, path, required, value, onChange, input }: Props) {
  const types = typesOf(spec);
  const takesNumber = types.includes('number') || types.includes('integer');
  const parse = (text: string): unknown => {
    if (text === '') return required && spec.type === 'string' && !spec.minLength ? '' : undefined;
    if (types.includes('boolean') && (text === 'true' || text === 'false')) return text === 'true';
    if (types.includes('string')) return takesNumber ? numberOrText(text) : text;
    const digits = text.trim().replace(/\.$/, '').replace(/^\./, '0.');
    return NUMBER_LITERAL.test(digits) ? Number(digits) : text;
  };
  const [text, setText] = useDraft(value, asText, parse, onChange);
  const choices = useChoices(path);
  const byDefault = typeof spec.default === 'number' ? formatCount(spec.default) : asText(spec.default);
  const shared = { ...input, value: text, placeholder: spec.placeholder ?? byDefault };
  const typed = { ...shared, onChange: (event: { target: { value: string } }) => setText(event.target.value) };

  if (spec.widget === 'template' || spec.widget === 'path')
    return <TemplateInput {...shared} path={path} onValue={setText} />;
  if (spec.widget === 'jsonata') return <TextArea {...typed} className="mono" rows={1} />;
  if (spec.widget === 'multiline') return <TextArea {...typed} className={spec.advanced ? 'mono' : ''} />;
  if (spec.secret) {
    return (
      <Input
        {...typed}
        type="password"
        autoComplete="new-password"
        onFocus={(event) => text === MASK && event.target.select()}
      />
    );
  }
  return (
    <SuggestInput
      {...shared}
      choices={spec.widget === 'time-zone' ? TIME_ZONES : choices}
      onValue={setText}
      inputMode={types.includes('string') ? undefined : 'decimal'}
    />
  );
}
