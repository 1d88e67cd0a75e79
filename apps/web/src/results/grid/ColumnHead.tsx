import type { Column } from '@penstock/model';
import { ArrowDown, ArrowUp, ArrowUpDown, Funnel } from 'lucide-react';
import type { DragEvent, PointerEvent } from 'react';
import { COLUMN_DRAG_TYPE } from '../../form/columnDrop.ts';
import { formatShare } from '../../runs/words.ts';
import { Popover } from '../../ui/index.ts';
import { ColumnCard } from './ColumnCard.tsx';
import { Spread } from './Spread.tsx';
import { type GridSource, useProfile } from './table.ts';
import { sortOf, withSort } from './view.ts';

const NARROWEST = 64;

interface ColumnHeadProps {
  source: GridSource;
  column: Column;
  rowCount: number;
  width: number;
  open: boolean;
  onOpen(open: boolean): void;
  onWidth(width: number): void;
}

/** Its buttons are for the mouse. From the keyboard, Enter opens the card, which offers the same. */
export function ColumnHead({ source, column, rowCount, width, open, onOpen, onWidth }: ColumnHeadProps) {
  const { name, type } = column;
  const profile = useProfile(source, name);
  const offer = profile && source.actions?.offerFor(column, profile);
  const sort = sortOf(source.view, name);
  const nextSort = sort === undefined ? 'ascending' : sort === 'ascending' ? 'descending' : undefined;
  const SortIcon = sort === undefined ? ArrowUpDown : sort === 'ascending' ? ArrowUp : ArrowDown;

  const startDrag = ({ dataTransfer }: DragEvent) => {
    dataTransfer.setData(COLUMN_DRAG_TYPE, JSON.stringify({ nodeId: source.nodeNow, column: name }));
    dataTransfer.effectAllowed = 'copy';
  };
  const startResize = (down: PointerEvent<HTMLElement>) => {
    const handle = down.currentTarget;
    down.preventDefault();
    handle.setPointerCapture(down.pointerId);
    handle.onpointermove = ({ clientX }) => onWidth(Math.max(NARROWEST, width + clientX - down.clientX));
    handle.onlostpointercapture = () => {
      handle.onpointermove = null;
    };
  };

  const title = (
    <button
      type="button"
      className="head-title"
      tabIndex={-1}
      draggable
      onDragStart={startDrag}
      title={`${name}\nClick to filter or change it, or drag into a field`}
    >
      <strong className="truncate">{name}</strong> <span className="head-type">{type}</span>
      {source.view.filters?.some((filter) => filter.column === name) && <Funnel aria-label="filtered" />}
    </button>
  );
  return (
    <>
      <Popover trigger={title} label={`Column ${name}`} open={open} onOpenChange={onOpen}>
        <ColumnCard
          {...{ column, profile, rowCount }}
          actions={source.actions?.ofColumn(column, profile) ?? []}
          onAction={({ onSelect }) => {
            onOpen(false);
            onSelect();
          }}
          view={source.view}
          onView={(view) => {
            onOpen(false);
            source.onView(view);
          }}
        />
      </Popover>
      <button
        type="button"
        className="head-sort"
        tabIndex={-1}
        aria-label={`Sort by ${name}`}
        onClick={() => source.onView(withSort(source.view, name, nextSort))}
      >
        <SortIcon aria-hidden />
      </button>
      <div className="head-profile">
        {offer ? (
          <button type="button" className="head-offer" tabIndex={-1} title={offer.detail} onClick={offer.onSelect}>
            <offer.icon aria-hidden />
            {offer.label}
          </button>
        ) : (
          profile && <Spread profile={profile} rowCount={rowCount} />
        )}
        {profile && profile.nulls > 0 && (
          <span className="head-nulls">{formatShare(profile.nulls, rowCount)} null</span>
        )}
      </div>
      <span className="head-resize" onPointerDown={startResize} />
    </>
  );
}
