import { shorten, textOf } from '@penstock/model';
import { lazy, Suspense } from 'react';
import { freeName } from '../../document/names.ts';
import { Badge } from '../../ui/index.ts';
import { type FormProps, useOpenStep, useSample } from './context.ts';
import { NameInput, Part } from './parts.tsx';

const SqlEditor = lazy(() => import('../../code/SqlEditor.tsx'));
const SHOWN_VALUES = 4;

export function ComputeForm({ step: { column, expression = '' }, set }: FormProps<'compute'>) {
  const { columns, place, results } = useOpenStep();
  const name =
    column ??
    freeName(
      'computed',
      columns.map((each) => each.name),
    );
  const sample = useSample(expression ? results.tableAfter(place) : undefined, SHOWN_VALUES);
  const type = sample?.columns.find((each) => each.name === name)?.type;
  return (
    <>
      <Part label="Name">
        <NameInput label="Name" value={name} onValue={(chosen) => set({ column: chosen })} />
        {columns.some((each) => each.name.toLowerCase() === name.toLowerCase()) && (
          <p className="field-help">It replaces the column of that name.</p>
        )}
      </Part>
      <Part label="Formula" name="expression">
        <Suspense fallback={<div className="sql-frame formula" aria-busy />}>
          <div className="sql-frame formula">
            <SqlEditor
              label="Formula"
              inputs={undefined}
              columns={columns}
              value={expression}
              onValue={(text) => set({ column: name, expression: text || undefined })}
            />
          </div>
        </Suspense>
        {sample && type ? (
          <output className="formula-result" aria-label="First results" data-outdated={place >= results.current.length}>
            <Badge>{type}</Badge>
            <span className="truncate mono">
              {sample.rows.map((row) => shorten(textOf(row[name] ?? null), 40)).join('  ·  ')}
            </span>
          </output>
        ) : (
          <p className="field-help">
            Such as <code>price * quantity</code> or <code>upper(name)</code>. Text goes in 'single quotes'.
          </p>
        )}
      </Part>
    </>
  );
}
