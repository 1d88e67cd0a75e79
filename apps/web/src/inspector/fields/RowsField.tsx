import { formatCount, plural } from '@penstock/model';
import { ChevronLeft, ChevronRight, Plus, X } from 'lucide-react';
import { type ClipboardEvent, type KeyboardEvent, useMemo, useRef, useState } from 'react';
import { type ControlProps, Group } from '../../form/index.ts';
import {
  type Cell,
  cellText,
  fromSheet,
  parseCell,
  pasted,
  type Sheet,
  type TableSettings,
  toSheet,
  withCells,
  withNames,
  withoutColumn,
} from '../../form/sheet.ts';
import { useDraft } from '../../form/useDraft.ts';
import { Button, IconButton } from '../../ui/index.ts';
import './sheet.css';

const PAGE_ROWS = 50;
const HELP = 'Type, or paste from a spreadsheet, CSV or JSON. 00501 and 1.10 stay text, as does a number in "quotes".';

const count = (length: number, from = 0): number[] => Array.from({ length }, (_, index) => from + index);

function CellInput({ cell, label, onCell }: { cell: Cell; label: string; onCell(cell: Cell): void }) {
  const [text, setText] = useDraft<Cell, string>(cell, cellText, parseCell, onCell);
  return (
    <input
      aria-label={label}
      autoComplete="off"
      spellCheck={false}
      data-text={typeof cell === 'string'}
      value={text}
      onChange={(event) => setText(event.target.value)}
    />
  );
}

function moveByKey(event: KeyboardEvent<HTMLTableElement>): void {
  const cell = event.target instanceof HTMLInputElement ? event.target.closest<HTMLTableCellElement>('td, th') : null;
  const step = event.key === 'ArrowUp' ? -1 : event.key === 'ArrowDown' || event.key === 'Enter' ? 1 : 0;
  if (!cell || step === 0 || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const row = event.currentTarget.rows[(cell.closest('tr')?.rowIndex ?? 0) + step];
  row?.cells[cell.cellIndex]?.querySelector('input')?.focus();
}

interface RowsFieldProps extends ControlProps {
  table: TableSettings;
  onPatch(changes: TableSettings): void;
}

/** A table's rows as a grid, with a blank column and a blank row that become real as they are typed in. */
export function RowsField({ spec, path, table: { columnNames, rows }, onPatch }: RowsFieldProps) {
  const table = useMemo(() => ({ columnNames, rows }), [columnNames, rows]);
  const [sheet, setSheet] = useDraft<TableSettings, Sheet>(table, toSheet, fromSheet, onPatch);
  const [wantedTop, setTop] = useState(0);
  const newColumn = useRef<HTMLInputElement>(null);
  const height = sheet.rows.length;
  const top = Math.min(wantedTop, height - (height % PAGE_ROWS));
  // On the way to "name2", a name may pass through one that is taken.
  const [typing, setTyping] = useState<{ column: number; text: string; name: string | undefined }>();
  const shownName = (column: number) =>
    typing?.column === column && typing.name === sheet.columns[column] ? typing.text : (sheet.columns[column] ?? '');
  const typeName = (column: number, text: string) => {
    const named = withNames(sheet, column, [text]);
    setTyping({ column, text, name: named.columns[column] });
    setSheet(named);
  };
  const columns = count(sheet.columns.length + 1);
  const nameOf = (column: number) => sheet.columns[column] || `column ${column + 1}`;
  const pasteAt = (row: number, column: number) => (event: ClipboardEvent) => {
    const changed = pasted(sheet, row, column, event.clipboardData.getData('text/plain'));
    if (!changed) return;
    event.preventDefault();
    setSheet(changed);
  };
  const pager = height >= PAGE_ROWS && (
    <>
      <IconButton
        icon={ChevronLeft}
        size="small"
        label="Earlier rows"
        disabled={top === 0}
        onClick={() => setTop(top - PAGE_ROWS)}
      />
      <IconButton
        icon={ChevronRight}
        size="small"
        label="Later rows"
        disabled={top + PAGE_ROWS > height}
        onClick={() => setTop(top + PAGE_ROWS)}
      />
    </>
  );
  return (
    <Group label={spec.title} help={HELP} path={path}>
      <div className="sheet">
        <table onKeyDown={moveByKey}>
          <thead>
            <tr>
              <td className="sheet-number" />
              {columns.map((column) => (
                <th key={column} onPaste={pasteAt(-1, column)}>
                  <div className="row tight">
                    <input
                      ref={column === sheet.columns.length ? newColumn : undefined}
                      aria-label={`Column ${column + 1} name`}
                      placeholder={column < sheet.columns.length ? `column${column + 1}` : 'New column'}
                      autoComplete="off"
                      spellCheck={false}
                      value={shownName(column)}
                      onChange={(event) => typeName(column, event.target.value)}
                      onBlur={() => setTyping(undefined)}
                    />
                    {column < sheet.columns.length && (
                      <IconButton
                        icon={X}
                        size="small"
                        label={`Remove ${nameOf(column)}`}
                        onClick={() => setSheet(withoutColumn(sheet, column))}
                      />
                    )}
                  </div>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {count(Math.min(PAGE_ROWS + 1, height - top + 1), top).map((row) => (
              <tr key={row}>
                <td className="sheet-number">
                  <span>{row < height ? formatCount(row + 1) : '+'}</span>
                  {row < height && (
                    <IconButton
                      icon={X}
                      size="small"
                      label={`Remove row ${row + 1}`}
                      onClick={() => setSheet({ ...sheet, rows: sheet.rows.toSpliced(row, 1) })}
                    />
                  )}
                </td>
                {columns.map((column) => (
                  <td key={column} onPaste={pasteAt(row, column)}>
                    <CellInput
                      cell={sheet.rows[row]?.[column]}
                      label={`Row ${row + 1}, ${nameOf(column)}`}
                      onCell={(cell) => setSheet(withCells(sheet, row, column, [[cell]]))}
                    />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div className="row">
        <span className="grow muted small">{plural(height, 'row')}</span>
        <Button size="small" icon={Plus} onClick={() => newColumn.current?.focus()}>
          Add column
        </Button>
        {pager}
      </div>
    </Group>
  );
}
