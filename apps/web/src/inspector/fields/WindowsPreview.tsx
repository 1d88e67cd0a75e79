import { formatCount, messageOf, type NodeDocument, PenstockError, plural, windowField } from '@penstock/model';
import { WindowRange } from '@penstock/model/calendar';
import { useContext } from 'react';
import { useProblems } from '../../form/context.ts';
import { ProblemLines } from '../../form/Field.tsx';
import { ReferenceContext } from '../../form/index.ts';
import './windows.css';

const PATH = ['window'];
/** Counting takes time, and this is redone at each key. */
const MOST_COUNTED = 500;

function countOf(range: WindowRange): number {
  let count = 0;
  for (const _ of range.windows()) if (++count > MOST_COUNTED) break;
  return count;
}

/** The first and last windows of a run that started now, as they would be sent. */
export function WindowsPreview({ node }: { node: NodeDocument }) {
  const scope = useContext(ReferenceContext);
  const hasFaultyField = useProblems(PATH).some(({ path }) => path.length > PATH.length);
  const settings = windowField.safeParse(node.window).data;
  if (!settings || hasFaultyField) return null;
  let range: WindowRange;
  try {
    range = new WindowRange(settings, Date.now(), (template) => scope?.resolve(template, PATH).text ?? template);
  } catch (error) {
    if (!(error instanceof PenstockError)) throw error;
    return <ProblemLines problems={[{ path: PATH, message: messageOf(error), severity: 'warning' }]} />;
  }
  const [first] = range.windows();
  const [count, last] = [countOf(range), range.last()];
  if (!first || !last) return <p className="field-help">The range is empty, so no request is made.</p>;
  const shown = Object.entries(count > 1 ? { First: first, Last: last } : { Only: first });
  return (
    <table className="windows-preview">
      <caption>
        {count > MOST_COUNTED ? `Over ${formatCount(MOST_COUNTED)} windows` : plural(count, 'window')}, as sent
        {node.incremental !== undefined && ' until there is a mark'}
      </caption>
      <thead>
        <tr>
          <td />
          <th scope="col">$window.start</th>
          <th scope="col">$window.end</th>
        </tr>
      </thead>
      <tbody>
        {shown.map(([name, window]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td className="mono">{range.spell(window).start}</td>
            <td className="mono">{range.spell(window).end}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
