import { type Column, type Json, type JsonObject, shorten, textOf } from '@penstock/model';
import { ChevronDown, ChevronRight } from 'lucide-react';
import { Menu, type MenuItem } from '../../ui/index.ts';
import { glimpseOf, isNested } from '../tree/values.ts';

const LONGEST_CELL = 300;

export const cellOf = (row: JsonObject, name: string): Json => (Object.hasOwn(row, name) ? (row[name] ?? null) : null);

export const isNumeric = ({ type }: Column): boolean => type === 'integer' || type === 'decimal' || type === 'float';

/** Among mixed values text is quoted, so that "5" is told from 5. */
export function cellText(value: Json, { type }: Column): string {
  if (type === 'json') return glimpseOf(value);
  return shorten(textOf(value), LONGEST_CELL).replace(/\r?\n/g, '↵');
}

export function CellValue({ value, column }: { value: Json; column: Column }) {
  if (value === null) return <span className="cell-null">null</span>;
  if (value === '') return <span className="cell-empty">empty</span>;
  if (!isNested(value)) return cellText(value, column);
  return (
    <span className="cell-nested">
      <ChevronRight aria-hidden />
      <span className="truncate">{glimpseOf(value)}</span>
    </span>
  );
}

/** Its button is for the mouse. The menu key and a right click open it too. */
export function CellMenu(menu: { items: MenuItem[]; open: boolean; onOpenChange(open: boolean): void }) {
  const trigger = (
    <button type="button" className="cell-menu" tabIndex={-1} aria-label="Filter by this value">
      <ChevronDown aria-hidden />
    </button>
  );
  return <Menu trigger={trigger} {...menu} />;
}
