import { environmentNames } from '@penstock/model';
import { useDocument } from '../../document/store.ts';
import { type ControlProps, Field } from '../../form/index.ts';
import { asText } from '../../form/texts.ts';
import { Select } from '../../ui/index.ts';

export function EnvironmentField({ spec, path, value, onChange }: ControlProps) {
  const environments = useDocument(({ document }) => document.environments);
  const options = [
    { value: '', label: 'No environment' },
    ...environmentNames({ environments }).map((name) => ({ value: name, label: name })),
  ];
  return (
    <Field label={spec.title} help="Its runs use this one, whichever is picked in the top bar." path={path}>
      {(input) => (
        <Select {...input} value={asText(value)} options={options} onValue={(name) => onChange(name || undefined)} />
      )}
    </Field>
  );
}
