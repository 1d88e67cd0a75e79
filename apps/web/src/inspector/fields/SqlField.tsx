import { lazy, Suspense } from 'react';
import { type ControlProps, Field } from '../../form/index.ts';
import { asText } from '../../form/texts.ts';
import type { Input } from '../../references/inputs.ts';

const SqlEditor = lazy(() => import('../../code/SqlEditor.tsx'));

/** `inputs` are the tables that the query can read. A query that goes to a database has none. */
export function SqlField({ spec, path, value, onChange, inputs }: ControlProps & { inputs: Input[] | undefined }) {
  return (
    <>
      <Field label={spec.title} help={spec.description} path={path}>
        {(input) => (
          <Suspense fallback={<div className="sql-frame" aria-busy />}>
            <div className="sql-frame">
              <SqlEditor
                {...input}
                label={spec.title ?? ''}
                inputs={inputs}
                value={asText(value)}
                onValue={(text) => onChange(text || undefined)}
              />
            </div>
          </Suspense>
        )}
      </Field>
      {inputs?.map(({ pipe, columns }) => (
        <section key={pipe.index} className="field">
          <h3 className="field-label">
            Table <code>{pipe.name}</code>
          </h3>
          <ul className="column-list">
            {columns?.map(({ name, type }) => (
              <li key={name}>
                <code>{name}</code> <span className="muted">{type}</span>
              </li>
            )) ?? <li className="muted">Its columns are known after a preview.</li>}
          </ul>
        </section>
      ))}
    </>
  );
}
