import { type ClipboardEvent, useState } from 'react';
import { flushSync } from 'react-dom';
import { patched } from '../../document/values.ts';
import type { ControlProps } from '../../schema/spec.ts';
import { Group } from '../Field.tsx';
import { type HeaderDraft, headersIn, moved, parseHeaderLines } from '../headerRows.ts';
import { HeaderLine } from './HeaderLine.tsx';
import { withRow } from './Rows.tsx';
import './headers.css';

const BLANK: HeaderDraft = { name: '', value: '' };

export function HeadersField({ spec, path, value, onChange }: ControlProps) {
  const rows = headersIn(value);
  const [list, setList] = useState<HTMLElement | null>(null);
  const [dragged, setDragged] = useState<number>();
  const setRows = (changed: HeaderDraft[]) => onChange(changed.length ? changed : undefined);
  const move = (from: number, to: number) => {
    if (to < 0 || to >= rows.length || to === from) return;
    flushSync(() => setRows(moved(rows, from, to)));
    list?.children[to]?.querySelector<HTMLElement>('.header-grip')?.focus();
  };
  const paste = (event: ClipboardEvent, index: number) => {
    const pasted = parseHeaderLines(event.clipboardData.getData('text/plain'));
    // In a value, one line with a colon is a value: "user:password", or a date.
    if (pasted.length < (event.target instanceof HTMLTextAreaElement ? 2 : 1)) return;
    event.preventDefault();
    const isEmpty = !rows[index]?.name && !rows[index]?.value;
    setRows(rows.toSpliced(isEmpty ? index : index + 1, isEmpty ? 1 : 0, ...pasted));
  };
  return (
    <Group label={spec.title} help={`${spec.description} Paste “Name: value” lines to add several.`} path={path}>
      <ul className="rows header-rows" ref={setList}>
        {[...rows, BLANK].map((row, index) => (
          <HeaderLine
            key={index}
            row={row}
            index={index}
            path={[...path, index]}
            isNew={index === rows.length}
            isSecret={spec.secret}
            dragged={dragged}
            onDrag={setDragged}
            onMove={move}
            onPaste={(event) => paste(event, index)}
            onChange={(changes) => setRows(withRow(rows, index, patched(row, changes), BLANK))}
            onRemove={() => setRows(rows.toSpliced(index, 1))}
          />
        ))}
      </ul>
    </Group>
  );
}
