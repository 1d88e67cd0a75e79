import { type FieldPath, isJsonObject } from '@penstock/model';
import { ChevronRight } from 'lucide-react';
import { useContext, useState } from 'react';
import type * as z from 'zod';
import { patched } from '../document/values.ts';
import { type ControlProps, editableFields, type FieldSpec, specOf, startsWith } from '../schema/spec.ts';
import { Segments, Select, Switch } from '../ui/index.ts';
import { FormContext, type FormSettings } from './context.ts';
import { BodyField } from './controls/BodyField.tsx';
import { ColumnsField } from './controls/ColumnsField.tsx';
import { HeadersField } from './controls/HeadersField.tsx';
import { JsonField } from './controls/JsonField.tsx';
import { PairsField, RecordField } from './controls/pairs.tsx';
import { ScalarField } from './controls/ScalarField.tsx';
import { Field, Group } from './Field.tsx';
import { useKindSwitch } from './setAside.ts';
import './form.css';

interface SpecFormProps<Value> extends FormSettings {
  schema: z.ZodType;
  value: Value;
  /** Also gets the one field that changed. */
  onChange(value: Value, changes: object): void;
  /** The fields to show, in this order. By default all. */
  only?: readonly string[];
  /** Where the value is in its owner, if it is not all of it. */
  path?: FieldPath;
}

/** A form for any spec: a control, label and help for each field, with the rare ones folded away. */
export function SpecForm<Value extends object>({
  schema,
  value,
  onChange,
  only,
  path = [],
  ...settings
}: SpecFormProps<Value>) {
  return (
    <FormContext value={settings}>
      <Fields
        spec={specOf(schema)}
        path={path}
        value={value}
        only={only}
        onPatch={(changes) => onChange(patched(value, changes), changes)}
      />
    </FormContext>
  );
}

interface FieldsProps extends Pick<ControlProps, 'spec' | 'path' | 'value'> {
  only?: readonly string[];
  onPatch(changes: object): void;
}

function Fields({ spec, path, value, only, onPatch }: FieldsProps) {
  const { problems = [], revealed } = useContext(FormContext);
  const values = isJsonObject(value) ? value : {};
  const all = editableFields(spec);
  const fields = only?.flatMap((wanted) => all.filter(([name]) => name === wanted)) ?? all;
  const rare = fields.filter(([, field]) => field.advanced);
  const rareInUse = rare.filter(([name]) => values[name] !== undefined).length;
  const [unfolded, setUnfolded] = useState(rareInUse > 0);
  const pointedAt = [...problems.map((problem) => problem.path), revealed ?? []];
  if (!unfolded && rare.some(([name]) => pointedAt.some((target) => startsWith(target, [...path, name]))))
    setUnfolded(true);

  const control = ([name, field]: [string, FieldSpec]) => (
    <Control
      key={name}
      spec={field}
      path={[...path, name]}
      required={spec.required?.includes(name) ?? false}
      value={values[name]}
      onChange={(changed) => onPatch({ [name]: changed })}
    />
  );
  return (
    <div className="fields">
      {fields.filter(([, field]) => !field.advanced).map(control)}
      {rare.length > 0 && (
        <button type="button" className="fold" aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
          <ChevronRight aria-hidden />
          More settings
          <span className="grow truncate small">{!unfolded && rare.map(([, { title }]) => title).join(', ')}</span>
        </button>
      )}
      {unfolded && rare.map(control)}
    </div>
  );
}

function Control(props: ControlProps) {
  const { spec } = props;
  const overridden = useContext(FormContext).override?.(props);
  if (overridden !== undefined) return overridden;
  if (spec.widget === 'headers') return <HeadersField {...props} />;
  if (spec.widget === 'pairs') return <PairsField {...props} />;
  if (spec.widget === 'body') return <BodyField {...props} />;
  if (spec.widget === 'columns') return <ColumnsField {...props} />;
  if (spec.oneOf) return <VariantField {...props} />;
  if (spec.anyOf?.some((option) => option.const === false)) return <RefusableField {...props} />;
  if (spec.properties) return <ObjectField {...props} />;
  if (typeof spec.additionalProperties !== 'object') return <ScalarField {...props} />;
  return spec.additionalProperties.type === 'string' ? <RecordField {...props} /> : <JsonField {...props} />;
}

function Nested({ spec, path, value, onChange }: ControlProps) {
  const onPatch = (changes: object) => onChange(patched(isJsonObject(value) ? value : {}, changes));
  return (
    <div className="nested">
      <Fields spec={spec} path={path} value={value} onPatch={onPatch} />
      {useContext(FormContext).footerAt?.(path)}
    </div>
  );
}

/** A few settings that go together, behind a switch where they are optional. */
function ObjectField(props: ControlProps) {
  const { spec, path, required, value, onChange } = props;
  const on = value !== undefined;
  const switchKind = useKindSwitch(path);
  const flip = () => onChange(on ? switchKind('on', value, 'off') : (switchKind('off', undefined, 'on') ?? {}));
  const toggle = <Switch aria-label={spec.title} checked={on} onCheckedChange={flip} />;
  return (
    <Group label={spec.title} help={spec.description} path={path} aside={!required && toggle}>
      {(on || required) && <Nested {...props} />}
    </Group>
  );
}

const REFUSABLE = [
  { value: 'default', label: 'Default' },
  { value: 'custom', label: 'Custom' },
  { value: 'never', label: 'Never' },
] as const;

/** A few settings that may also be left to their default, or be false. */
function RefusableField(props: ControlProps) {
  const { spec, path, value, onChange } = props;
  const custom = spec.anyOf?.find((option) => option.properties);
  const kind = value === undefined ? 'default' : value === false ? 'never' : 'custom';
  const switchKind = useKindSwitch(path);
  const choose = (chosen: typeof kind) => {
    const earlier = switchKind(kind, value, chosen);
    onChange({ default: undefined, custom: earlier ?? {}, never: false }[chosen]);
  };
  return (
    <Group label={spec.title} help={spec.description} path={path}>
      <div className="row">
        <Segments label={`Kind of ${spec.title?.toLowerCase()}`} value={kind} options={REFUSABLE} onValue={choose} />
      </div>
      {custom && kind === 'custom' && <Nested {...props} spec={custom} />}
    </Group>
  );
}

const kindOf = (variant: FieldSpec): string => String(variant.properties?.type?.const);

/** One of several shapes, told apart by `type`. */
function VariantField(props: ControlProps) {
  const { spec, path, value, onChange } = props;
  const variants = spec.oneOf ?? [];
  const values = isJsonObject(value) ? value : undefined;
  const fallback = variants.find((variant) => variant.properties?.type?.default !== undefined);
  const kind = String(values?.type ?? (values && fallback ? kindOf(fallback) : ''));
  const chosen = variants.find((variant) => kindOf(variant) === kind);
  const switchKind = useKindSwitch(path);
  const choose = (type: string) => {
    const earlier = switchKind(kind, value, type);
    const next = variants.find((variant) => kindOf(variant) === type);
    const shared = Object.entries(values ?? {}).filter(([name]) => next?.properties?.[name]);
    onChange(next && (earlier ?? { type, ...patched(Object.fromEntries(shared), { type: undefined }) }));
  };
  const options = [
    { value: '', label: fallback ? `Default (${fallback.title})` : 'None' },
    ...variants.map((variant) => ({ value: kindOf(variant), label: variant.title ?? kindOf(variant) })),
  ];
  const own = useContext(FormContext).problems?.find((problem) => String(problem.path) === String(path));
  return (
    <div className="field" data-field={path.join('.')}>
      <Field
        label={spec.title}
        help={chosen?.description ?? spec.description}
        path={[...path, 'type']}
        settingPath={path}
        error={own?.message}
      >
        {(input) => <Select {...input} value={kind} options={options} onValue={choose} />}
      </Field>
      {chosen && editableFields(chosen).length > 0 && <Nested {...props} key={kind} spec={chosen} />}
    </div>
  );
}
