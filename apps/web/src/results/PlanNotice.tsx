import { describePlan, type NodeReport, plural } from '@penstock/model';
import { Notice } from '../ui/index.ts';

/** What a sync did to its receiver, or in a preview would do, with the first changed cells. */
export function PlanNotice({ report: { plan, held } }: { report: NodeReport }) {
  if (!plan) return null;
  const cells = plan.changes.flatMap(({ key, cells }) => cells.map((cell) => ({ key, ...cell })));
  const shown = plural(plan.changes.length, 'changed row');
  return (
    <div className="node-notices">
      <Notice>
        {held ? 'Rows that a run would sync' : 'Rows in this sync'}: {describePlan(plan)}.
        {cells.length > 0 && (
          <details>
            <summary>{plan.changes.length < plan.updated ? `The first ${shown}` : `The ${shown}`}</summary>
            <table className="plain-table plan-changes">
              <thead>
                <tr>
                  {['Key', 'Column', 'From', 'To'].map((title) => (
                    <th key={title}>{title}</th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {cells.map(({ key, column, from, to }) => (
                  <tr key={`${key} ${column}`}>
                    <td>{key}</td>
                    <td>{column}</td>
                    <td className="mono">{from}</td>
                    <td className="mono">{to}</td>
                  </tr>
                ))}
              </tbody>
            </table>
          </details>
        )}
      </Notice>
    </div>
  );
}
