import type { Rule, Test } from '@penstock/connectors';
import type { ModelDocument } from '@penstock/model';
import { patched } from '../../document/values.ts';
import { Segments, Select } from '../../ui/index.ts';
import { ConditionValue, testOptions, withTest } from './conditions.tsx';
import { type FormProps, useColumnType } from './context.ts';
import { ColumnChips, ColumnSelect, Lines, optionsOf, Part } from './parts.tsx';
import { TableSelect, useLookup } from './tables.tsx';

type RuleDraft = Omit<Rule, 'in'> & { in?: Partial<NonNullable<Rule['in']>> | undefined };
type Kind = Test | 'unique' | 'lookup';

function withKind(rule: RuleDraft, kind: Kind): RuleDraft {
  const column = rule.column ?? rule.unique?.[0];
  if (kind === 'unique') return { unique: column === undefined ? [] : [column] };
  return kind === 'lookup' ? patched({ in: {} }, { column }) : withTest({ column, value: rule.value }, kind);
}

function RuleInputs({
  rule,
  onChange,
}: {
  rule: RuleDraft;
  onChange(rule: RuleDraft, document?: ModelDocument): void;
}) {
  const [first, ...more] = rule.unique ?? [];
  const column = rule.column ?? first;
  const lookup = useLookup(rule.in?.pipe);
  const options = [
    ...optionsOf({ unique: 'is unique', lookup: 'is in another table' }),
    ...testOptions(useColumnType(column)),
  ];
  return (
    <>
      <ColumnSelect
        label="Column"
        value={column}
        without={more}
        onValue={(name) => onChange(rule.unique ? { unique: [name, ...more] } : { ...rule, column: name })}
      />
      <Select<Kind>
        aria-label="Test"
        value={rule.unique ? 'unique' : rule.in ? 'lookup' : (rule.is ?? '=')}
        options={options}
        onValue={(kind) => onChange(withKind(rule, kind))}
      />
      <div className="step-wide">
        {rule.is && <ConditionValue condition={rule} onChange={onChange} />}
        {first !== undefined && (
          <ColumnChips
            label="Together with"
            placeholder="Alone, or together with…"
            value={more}
            onValue={(names) => onChange({ unique: [...new Set([first, ...names])] })}
          />
        )}
        {rule.in && (
          <TableSelect pipe={rule.in.pipe} onPipe={(pipe, document) => onChange({ ...rule, in: { pipe } }, document)} />
        )}
        {rule.in?.pipe !== undefined && (
          <ColumnSelect
            label={`Column in ${rule.in.pipe}`}
            columns={lookup.columns}
            value={rule.in.column}
            onValue={(name) => onChange({ ...rule, in: { ...rule.in, column: name } })}
          />
        )}
      </div>
    </>
  );
}

export function CheckForm({ step: { rules = [], otherwise = 'fail' }, set }: FormProps<'check'>) {
  const items: RuleDraft[] = rules;
  return (
    <>
      <Lines<RuleDraft>
        what="rule"
        items={items}
        blank={{ is: 'not-empty' }}
        onItems={(changed) => set({ rules: changed })}
      >
        {(rule, _, place) => (
          <RuleInputs
            rule={rule}
            onChange={(changed, document) => set({ rules: items.toSpliced(place, 1, changed) }, document)}
          />
        )}
      </Lines>
      <Part label="If a row fails">
        <Segments
          label="If a row fails"
          value={otherwise}
          options={optionsOf({ fail: 'Stop the run', drop: 'Leave it out' })}
          onValue={(chosen) => set({ otherwise: chosen === 'fail' ? undefined : chosen })}
        />
      </Part>
    </>
  );
}
