import type { CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { PostgreSQL } from '@codemirror/lang-sql';
import { EditorView } from '@codemirror/view';
import { type Column, formatReference } from '@penstock/model';
import { useContext, useMemo, useRef } from 'react';
import { KEYWORDS, quoteSqlName } from '../document/sql.ts';
import { carriesColumn, droppedColumn } from '../form/columnDrop.ts';
import { ReferenceContext, type ReferenceScope } from '../form/index.ts';
import type { Input } from '../references/inputs.ts';
import { CodeEditor, type CodeProps } from './CodeEditor.tsx';

interface Known {
  /** Missing where the query goes to a database. */
  inputs: Input[] | undefined;
  /** Of an expression: the columns that it reads, which need no table's name. */
  columns?: Column[] | undefined;
  scope: ReferenceScope | undefined;
}

// In place of the dialect's own list, whose hundreds of words no SELECT uses.
const WORDS = [
  ...[...KEYWORDS, 'between', 'exists', 'filter', 'ilike', 'interval', 'over', 'partition'].map((word) =>
    word.toUpperCase(),
  ),
  ...'avg coalesce count date_trunc length lower max min nullif round row_number sum trim upper'.split(' '),
].map((label) => ({ label }));

const nameOption = (label: string, detail: string, boost: number) => ({
  label,
  detail,
  boost,
  apply: quoteSqlName(label),
});

/** Tables and columns of the entering pipes, and after `$` what references can read. */
function complete(
  context: CompletionContext,
  { inputs = [], columns: own = [], scope }: Known,
): CompletionResult | null {
  const before = context.state.sliceDoc(context.state.doc.lineAt(context.pos).from, context.pos);
  const isInText = before.split("'").length % 2 === 0 || before.split('"').length % 2 === 0 || before.includes('--');
  if (isInText) return null;
  const reference = context.matchBefore(/\$[\w.]*/);
  if (reference) {
    const options = (scope?.offers ?? []).map(({ source, attribute, detail }) => ({
      label: attribute === undefined ? `$${source}.` : formatReference({ source, attribute }),
      detail,
    }));
    return { from: reference.from, options };
  }
  const [, qualifier, word = ''] =
    /(?:("[^"]+"|[\p{L}_][\p{L}\p{N}_]*)\.)?([\p{L}_][\p{L}\p{N}_]*)?$/u.exec(before) ?? [];
  if (!qualifier && !word && !context.explicit) return null;
  // An alias is not looked up: it gets the columns of all tables.
  const named = inputs.filter(({ pipe }) => quoteSqlName(pipe.name).toLowerCase() === qualifier?.toLowerCase());
  const columns = (named.length ? named : inputs).flatMap(({ pipe, columns = [] }) =>
    columns.map(({ name, type }) => nameOption(name, type ? `${pipe.name} · ${type}` : pipe.name, 2)),
  );
  if (!qualifier) columns.push(...own.map(({ name, type }) => nameOption(name, type, 2)));
  const tables = qualifier ? [] : inputs.map(({ pipe }) => nameOption(pipe.name, 'table', 3));
  return { from: context.pos - word.length, options: [...tables, ...columns, ...(qualifier ? [] : WORDS)] };
}

function dropColumn(event: DragEvent, view: EditorView, { inputs, columns, scope }: Known): boolean {
  if (!carriesColumn(event)) return false;
  const { nodeId, column } = droppedColumn(event);
  const from = view.posAtCoords({ x: event.clientX, y: event.clientY }, false);
  view.focus();
  const source = columns ? '' : scope?.pipeFrom(nodeId);
  if (source === undefined) return true;
  const insert = columns
    ? quoteSqlName(column)
    : inputs
      ? `${quoteSqlName(source)}.${quoteSqlName(column)}`
      : formatReference({ source, attribute: column });
  view.dispatch({ changes: { from, insert }, selection: { anchor: from + insert.length }, userEvent: 'input.drop' });
  return true;
}

export default function SqlEditor({ inputs, columns, ...props }: CodeProps & Omit<Known, 'scope'>) {
  const known = useRef<Known>({ inputs, scope: undefined });
  known.current = { inputs, columns, scope: useContext(ReferenceContext) };
  const extensions = useMemo(
    () => [
      PostgreSQL.language,
      PostgreSQL.language.data.of({ autocomplete: (context: CompletionContext) => complete(context, known.current) }),
      EditorView.lineWrapping,
      EditorView.domEventHandlers({
        dragover: carriesColumn,
        drop: (event, view) => dropColumn(event, view, known.current),
      }),
    ],
    [],
  );
  return <CodeEditor {...props} extensions={extensions} />;
}
