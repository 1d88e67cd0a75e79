import { columnType, isJsonObject } from '@penstock/model';
import type { ControlProps } from '../../schema/spec.ts';
import { Select, SuggestInput } from '../../ui/index.ts';
import { Group } from '../Field.tsx';
import { useKindSwitch } from '../setAside.ts';
import { asText, type Entry } from '../texts.ts';
import { RecordRows } from './pairs.tsx';
import type { RowProps } from './Rows.tsx';

const COLUMN_TYPES = columnType.options.map((type) => ({ value: type, label: type }));

/** The types that share a kind of format, with usual ones. A number's format is an example. */
const FORMATS = [
  { kind: 'number', types: ['integer', 'decimal', 'float'], choices: ['1.234,5', '1,234.5'] },
  {
    kind: 'time',
    types: ['date', 'timestamp'],
    choices: ['%d/%m/%Y', '%m/%d/%Y', '%d.%m.%Y', '%d/%m/%Y %H:%M', 'epoch', 'epoch-ms'],
  },
];
const formatsOf = (type: string) => FORMATS.find(({ types }) => types.includes(type));

function ColumnType({ row, label, path, set }: RowProps<Entry>) {
  const setting = isJsonObject(row.value) ? row.value : { type: row.value, format: undefined };
  const [type, format] = [asText(setting.type), asText(setting.format)];
  const formats = formatsOf(type);
  const switchFormat = useKindSwitch<string>(path);
  const change = (type: string, format = '') => set({ value: format ? { type, format } : type });
  const choose = (chosen: string) => {
    const earlier = switchFormat(formats?.kind ?? type, format, formatsOf(chosen)?.kind ?? chosen);
    change(chosen, earlier);
  };
  return (
    <>
      <Select aria-label={`${label} type`} value={type} options={COLUMN_TYPES} onValue={choose} />
      {formats && (
        <SuggestInput
          className="rows-extra mono"
          aria-label={`${label} format`}
          placeholder={formats.choices[0]}
          value={format}
          choices={formats.choices}
          onValue={(typed) => change(type, typed)}
        />
      )}
    </>
  );
}

export function ColumnsField({ spec, path, value, onChange }: ControlProps) {
  return (
    <Group label={spec.title} help={spec.description} path={path}>
      <RecordRows label="Column" path={path} value={value} initial="text" placeholder="Column" onChange={onChange}>
        {(line) => <ColumnType {...line} />}
      </RecordRows>
    </Group>
  );
}
