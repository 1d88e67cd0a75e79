import type { StepKind } from '@penstock/connectors';
import {
  ArrowDownToLine,
  ArrowDownUp,
  BetweenHorizontalEnd,
  Braces,
  Calculator,
  Columns3,
  CopyMinus,
  Eraser,
  Funnel,
  Grid2x2X,
  ListEnd,
  ListStart,
  type LucideIcon,
  Merge,
  PencilLine,
  Replace,
  Rows3,
  Scissors,
  ShieldCheck,
  Sigma,
  TableColumnsSplit,
  Type,
} from 'lucide-react';

export const STEP_ICONS: Record<StepKind, LucideIcon> = {
  filter: Funnel,
  sort: ArrowDownUp,
  dedupe: CopyMinus,
  limit: ListStart,
  select: Columns3,
  drop: Grid2x2X,
  rename: PencilLine,
  type: Type,
  compute: Calculator,
  split: Scissors,
  replace: Replace,
  clean: Eraser,
  fill: ArrowDownToLine,
  flatten: Braces,
  expand: Rows3,
  group: Sigma,
  pivot: TableColumnsSplit,
  unpivot: BetweenHorizontalEnd,
  join: Merge,
  append: ListEnd,
  check: ShieldCheck,
};

/** A draft may name any kind. */
export const stepIcon = (kind: unknown): LucideIcon | undefined =>
  Object.entries(STEP_ICONS).find(([each]) => each === kind)?.[1];
