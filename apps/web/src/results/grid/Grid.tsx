// biome-ignore-all lint/a11y/useSemanticElements: a table element cannot leave out the rows and columns that are out of view
// biome-ignore-all lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the grid holds the focus and takes the keys
import { formatCount, messageOf, textOf } from '@penstock/model';
import type { RowWindow } from '@penstock/model/api';
import { ArrowLeftRight } from 'lucide-react';
import { type KeyboardEvent, useEffect, useId, useState } from 'react';
import { Message } from '../../messages/Message.tsx';
import { useOfferedCommands } from '../../steps/commands.ts';
import { Button, copyText, Notice } from '../../ui/index.ts';
import { isNested } from '../tree/values.ts';
import { rowAfterKey, useVirtualList } from '../useVirtualList.ts';
import { ColumnHead } from './ColumnHead.tsx';
import { CellMenu, CellValue, cellOf, isNumeric } from './cells.tsx';
import type { GridMemory } from './memory.ts';
import { RowDetail } from './RowDetail.tsx';
import { type GridSource, useProfile, useRows } from './table.ts';
import { useColumns } from './useColumns.ts';
import { sortOf } from './view.ts';
import './grid.css';

const ROW_HEIGHT = 26;
const HEAD_HEIGHT = 52;
const HEAD = -1;

interface GridProps {
  source: GridSource;
  first: RowWindow;
  memory: GridMemory;
  /** The column to start at. */
  soughtColumn: string | undefined;
  onRequest: ((index: number) => void) | undefined;
}

export function Grid({ source, first, memory, soughtColumn, onRequest }: GridProps) {
  const { columns, total, rowCount } = first;
  const id = useId();
  const viewText = JSON.stringify(source.view);
  const [start] = useState(memory.place?.viewText === viewText ? memory.place : undefined);
  const list = useVirtualList(total, ROW_HEIGHT, HEAD_HEIGHT, start?.top);
  const [active, setActive] = useState(start?.active ?? { row: 0, column: 0 });
  const [openHead, setOpenHead] = useState<string>();
  const [showsMenu, setShowsMenu] = useState(false);
  const [showsDetail, setShowsDetail] = useState(start?.showsDetail ?? false);
  const { rowAt, failed } = useRows(source, list.rows, active.row);
  const numberWidth = 38 + formatCount(rowCount).length * 7;
  const { virtualizer, inView } = useColumns(first, list.scroller, numberWidth, start?.left);
  const activeColumn = columns[active.column];
  const activeRow = active.row === HEAD ? undefined : rowAt(active.row);

  const activeValue = activeRow && activeColumn && cellOf(activeRow.values, activeColumn.name);
  const cellActions =
    (activeColumn && activeValue !== undefined && source.actions?.ofCell(activeColumn, activeValue)) || [];
  const activeProfile = useProfile(source, activeColumn?.name ?? '');
  useOfferedCommands(source.actions?.commands(activeColumn, activeProfile, activeValue));

  // Another view starts at its top.
  useEffect(() => {
    if (memory.place?.viewText === viewText) return;
    list.scrollTo(0);
    setActive(({ row, column }) => ({ row: Math.min(row, 0), column }));
  }, [viewText]);
  useEffect(() => {
    memory.place = { viewText, top: list.top, left: virtualizer.scrollOffset ?? 0, active, showsDetail };
  });

  const soughtAt = columns.findIndex(({ name }) => name === soughtColumn);
  useEffect(() => {
    const isInView = virtualizer.getOffsetForIndex(soughtAt)?.[1] === 'auto';
    if (soughtAt >= 0 && !isInView) virtualizer.scrollToIndex(soughtAt, { align: 'center' });
  }, [soughtAt, virtualizer]);

  const width = virtualizer.scrollRect?.width;
  // The row's pane takes room from the grid, and must not cover the cell that opened it.
  useEffect(() => {
    if (showsDetail) virtualizer.scrollToIndex(active.column);
  }, [showsDetail, width]);

  const moveTo = (row: number, column: number) => {
    const to = {
      row: Math.max(HEAD, Math.min(total - 1, row)),
      column: Math.max(0, Math.min(columns.length - 1, column)),
    };
    setActive(to);
    if (to.row !== HEAD) list.reveal(to.row);
    virtualizer.scrollToIndex(to.column);
  };
  const focusGrid = () => list.scroller.current?.focus({ preventScroll: true });

  const onKeyDown = (event: KeyboardEvent) => {
    // Keys in a column's card bubble here too, though the card lies outside the grid.
    if (!event.currentTarget.contains(event.target as Node)) return;
    const { row, column } = active;
    const moved = rowAfterKey(event.key, row, list.pageRows);
    const plain: Record<string, () => void> = {
      ArrowLeft: () => moveTo(row, column - 1),
      ArrowRight: () => moveTo(row, column + 1),
      Home: () => moveTo(row, 0),
      End: () => moveTo(row, columns.length),
      Enter: () => (row === HEAD ? setOpenHead(activeColumn?.name) : setShowsDetail(!showsDetail)),
      Escape: () => setShowsDetail(false),
      ...(moved !== undefined && {
        [event.key]: () => moveTo(event.key === 'PageUp' ? Math.max(0, moved) : moved, column),
      }),
    };
    const withControl: Record<string, () => void> = {
      Home: () => moveTo(0, 0),
      End: () => moveTo(total, columns.length),
      ArrowUp: () => moveTo(0, column),
      ArrowDown: () => moveTo(total, column),
      c: () =>
        activeRow && activeColumn && copyText(textOf(cellOf(activeRow.values, activeColumn.name)), 'Copied the value.'),
    };
    const act = (event.ctrlKey || event.metaKey ? withControl : plain)[event.key];
    if (!act) return;
    event.preventDefault();
    event.stopPropagation();
    focusGrid();
    act();
  };

  const cellProps = (row: number, column: number) => ({
    id: `${id}${row}-${column}`,
    'aria-colindex': column + 2,
    'aria-selected': row === active.row && column === active.column,
  });
  const isActiveInView =
    (active.row === HEAD || list.rows.includes(active.row)) && inView.some(({ index }) => index === active.column);

  return (
    <div className="grid-frame">
      <div
        ref={list.scroller}
        className="grid"
        role="grid"
        aria-label={`Rows of ${source.node}`}
        aria-rowcount={total + 1}
        aria-colcount={columns.length + 1}
        aria-activedescendant={isActiveInView ? cellProps(active.row, active.column).id : undefined}
        tabIndex={0}
        onKeyDown={onKeyDown}
        onContextMenu={(event) => {
          if (!source.actions || !event.currentTarget.contains(event.target as Node)) return;
          event.preventDefault();
          if (active.row === HEAD) setOpenHead(activeColumn?.name);
          else setShowsMenu(true);
        }}
        // A closing card hands the focus to its head. A pressed head keeps it, or dragging it would be called off.
        onFocus={({ target, currentTarget }) =>
          currentTarget.contains(target) && !target.matches(':active') && focusGrid()
        }
      >
        <div className="grid-spacer" style={{ height: list.height, width: virtualizer.getTotalSize() }}>
          <div className="list-window" style={{ height: list.windowHeight }}>
            <div role="row" aria-rowindex={1} className="grid-head" style={{ height: HEAD_HEIGHT }}>
              <div role="columnheader" aria-colindex={1} className="grid-number" style={{ width: numberWidth }}>
                <span className="visually-hidden">Row</span>
              </div>
              {inView.map(({ index, column, size, style }) => (
                <div
                  key={column.name}
                  role="columnheader"
                  aria-sort={sortOf(source.view, column.name)}
                  style={style}
                  {...cellProps(HEAD, index)}
                  onPointerDown={({ button }) => button === 2 && setActive({ row: HEAD, column: index })}
                >
                  <ColumnHead
                    {...{ source, column, rowCount }}
                    width={size}
                    open={openHead === column.name}
                    onOpen={(open) => {
                      setOpenHead(open ? column.name : undefined);
                      setActive({ row: HEAD, column: index });
                    }}
                    onWidth={(width) => virtualizer.resizeItem(index, width)}
                  />
                </div>
              ))}
            </div>
            <div style={{ marginTop: -list.shift }}>
              {list.rows.map((place) => {
                const row = rowAt(place);
                return (
                  <div
                    key={place}
                    role="row"
                    aria-rowindex={place + 2}
                    aria-busy={!row}
                    data-active={place === active.row}
                    style={{ height: ROW_HEIGHT }}
                  >
                    <div role="rowheader" aria-colindex={1} className="grid-number" style={{ width: numberWidth }}>
                      {row && onRequest && (
                        <button
                          type="button"
                          tabIndex={-1}
                          title="Show its request"
                          onClick={() => onRequest(row.index)}
                        >
                          <ArrowLeftRight aria-hidden />
                        </button>
                      )}
                      {row ? formatCount(row.index + 1) : '…'}
                    </div>
                    {inView.map(({ index, column, style }) => {
                      const value = row && cellOf(row.values, column.name);
                      return (
                        <div
                          key={column.name}
                          role="gridcell"
                          data-numeric={isNumeric(column)}
                          style={style}
                          {...cellProps(place, index)}
                          onPointerDown={({ button }) => button === 2 && setActive({ row: place, column: index })}
                          onClick={({ detail: clicks, target }) => {
                            if ((target as Element).closest('.cell-menu, .menu')) return;
                            setActive({ row: place, column: index });
                            if (clicks > 1 || (value && isNested(value))) setShowsDetail(true);
                          }}
                        >
                          {value !== undefined && <CellValue value={value} column={column} />}
                          {place === active.row && index === active.column && cellActions.length > 0 && (
                            <CellMenu items={cellActions} open={showsMenu} onOpenChange={setShowsMenu} />
                          )}
                        </div>
                      );
                    })}
                  </div>
                );
              })}
            </div>
          </div>
        </div>
      </div>
      {failed && (
        <Notice
          tone="danger"
          actions={
            <Button size="small" onClick={() => failed.refetch()}>
              Try again
            </Button>
          }
        >
          <Message text={messageOf(failed.error)} />
        </Notice>
      )}
      {showsDetail && active.row !== HEAD && total > 0 && (
        <RowDetail
          row={activeRow}
          columns={columns}
          column={activeColumn?.name}
          onRequest={onRequest}
          onClose={() => {
            setShowsDetail(false);
            focusGrid();
          }}
        />
      )}
    </div>
  );
}
