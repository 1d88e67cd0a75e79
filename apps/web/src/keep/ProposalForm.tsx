import { catalog, databaseExporters } from '@penstock/connectors';
import { plural } from '@penstock/model';
import { Field } from '../form/Field.tsx';
import { Input, Notice, Select, Switch } from '../ui/index.ts';
import { choose, type Proposed } from './keep.ts';
import { extensionOf } from './plan.ts';

const DATABASES = databaseExporters(catalog).map(({ type, title }) => ({
  value: type,
  label: title.replace(/ Exporter$/, ''),
}));
const NAMED_LISTS = 4;

/** What Penstock proposes, each part with what it rests on. */
export function ProposalForm({ stage }: { stage: Proposed }) {
  const { proposal, choices } = stage;
  const { type, file, table, key, hasChildTables } = choices;
  const { lists, changes, uniqueColumns, sampledRows } = proposal;
  const extension = extensionOf(type);
  const keys = [proposal.key, ...uniqueColumns.map((name) => [name]), []];
  const keyOptions = [...new Set(keys.map((names) => names.join(', ')))].map((value) => ({
    value,
    label: value || 'None',
  }));
  const children = lists.slice(0, NAMED_LISTS).map((path) => [table, ...path].join('__'));
  const more = lists.length > NAMED_LISTS ? ` and ${lists.length - NAMED_LISTS} more` : '';
  return (
    <div className="fields">
      <Field
        label="Database"
        layout="half"
        help={extension ? 'It needs no server.' : 'Choose its connection in the new node.'}
      >
        {(input) => <Select {...input} value={type} options={DATABASES} onValue={(type) => choose(stage, { type })} />}
      </Field>
      {extension && (
        <Field label="File" layout="half" help={`${file}${extension}, in the files folder.`}>
          {(input) => (
            <Input {...input} value={file} onChange={({ target }) => choose(stage, { file: target.value })} />
          )}
        </Field>
      )}
      <Field label="Table" layout="half" help="Made by the first run.">
        {(input) => (
          <Input {...input} value={table} onChange={({ target }) => choose(stage, { table: target.value })} />
        )}
      </Field>
      <Field
        label="Key"
        layout="half"
        help={key.length > 0 ? `Unique in the first ${plural(sampledRows, 'row')}.` : 'Tells which row to update.'}
      >
        {(input) => (
          <Select
            {...input}
            value={key.join(', ')}
            options={keyOptions}
            onValue={(value) => choose(stage, { key: keys.find((names) => names.join(', ') === value) ?? [] })}
          />
        )}
      </Field>
      {key.length > 0 && lists.length > 0 && (
        <Field label="A child table for each list" layout="switch" help={<span>{children.join(', ') + more}</span>}>
          {(input) => (
            <Switch
              {...input}
              checked={hasChildTables}
              onCheckedChange={(on) => choose(stage, { hasChildTables: on })}
            />
          )}
        </Field>
      )}
      <div className="field">
        {key.length > 0 ? (
          <Notice tone={changes.certain ? 'success' : 'neutral'}>
            <strong>{changes.text}</strong>
            <p>{changes.evidence}</p>
          </Notice>
        ) : (
          <Notice>Without a key, each run reads all rows and replaces the table.</Notice>
        )}
      </div>
    </div>
  );
}
