import { TimeFormat } from '@penstock/model/calendar';
import { useState } from 'react';
import type { ControlProps, InputProps } from '../../schema/spec.ts';
import { Input, Select } from '../../ui/index.ts';
import { asText } from '../texts.ts';

const EXAMPLE = Date.parse('2024-03-01T08:00:00Z');
const OTHER = 'other';

/** With a note where the example alone would not tell. */
const FORMATS: [format: string, note?: string][] = [
  ['%Y-%m-%d'],
  ['%Y-%m-%dT%H:%M:%SZ'],
  ['%Y-%m-%dT%H:%M:%S%:z'],
  ['%Y-%m-%dT%H:%M:%S'],
  ['%Y-%m-%d %H:%M:%S'],
  ['epoch', 'seconds'],
  ['epoch-ms', 'milliseconds'],
  ['%Y%m%d'],
  ['%Y-%m'],
  ['%d/%m/%Y', 'day first'],
  ['%m/%d/%Y', 'month first'],
  ['%a, %d %b %Y %H:%M:%S GMT'],
];

const OPTIONS = FORMATS.map(([format, note]) => ({
  value: format,
  label: `${new TimeFormat({ format }).spell(EXAMPLE)}${note ? ` (${note})` : ''}`,
}));

/** The usual formats by example, and codes for the rest. */
export function TimeFormatInput({ spec, value, onChange, input }: ControlProps & { input: InputProps }) {
  const format = asText(value);
  const [isTyping, setTyping] = useState(false);
  const isOther = isTyping || (format !== '' && !OPTIONS.some((option) => option.value === format));
  const choose = (chosen: string) => {
    setTyping(chosen === OTHER);
    if (chosen !== OTHER) onChange(chosen || undefined);
  };
  const options = [{ value: '', label: spec.placeholder ?? 'Default' }, ...OPTIONS, { value: OTHER, label: 'Other…' }];
  return (
    <>
      <Select {...input} value={isOther ? OTHER : format} options={options} onValue={choose} />
      {isOther && (
        <Input
          className="mono"
          aria-label={`${spec.title} in strftime codes`}
          aria-invalid={input['aria-invalid']}
          placeholder="%d.%m.%Y %H:%M"
          value={format}
          onFocus={() => setTyping(true)}
          onChange={(event) => onChange(event.target.value || undefined)}
        />
      )}
    </>
  );
}
