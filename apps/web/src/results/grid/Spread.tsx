import { formatCount, plural, shorten } from '@penstock/model';
import type { ColumnProfile } from '@penstock/model/api';
import { formatShare } from '../../runs/words.ts';
import './profile.css';

export function Histogram({ bins }: { bins: NonNullable<ColumnProfile['histogram']> }) {
  const tallest = Math.max(1, ...bins.map(({ count }) => count));
  return (
    <span className="histogram" role="img" aria-label={`Values from ${bins[0]?.from} to ${bins.at(-1)?.to}`}>
      {bins.map(({ from, to, count }) => (
        <span key={`${from} ${to}`} title={`${from} to ${to}: ${plural(count, 'row')}`}>
          <span style={{ height: count === 0 ? 0 : `max(1px, ${(100 * count) / tallest}%)` }} />
        </span>
      ))}
    </span>
  );
}

/** The spread of a column, small enough for its head. */
export function Spread({ profile: { histogram, top = [] }, rowCount }: { profile: ColumnProfile; rowCount: number }) {
  if (histogram?.length) return <Histogram bins={histogram} />;
  const [commonest] = top;
  if (!commonest) return null;
  if (commonest.count === 1) return <span className="truncate">{rowCount > 1 && 'unique'}</span>;
  return (
    <span
      className="top-values"
      title={top.map(({ value, count }) => `${shorten(value, 60)}: ${formatCount(count)}`).join('\n')}
    >
      <span className="row">
        <span className="truncate">{shorten(commonest.value, 60) || '""'}</span>
        {formatShare(commonest.count, rowCount)}
      </span>
      <span className="shares">
        {top.map(({ value, count }) => (
          <span key={value} style={{ width: `${(100 * count) / rowCount}%` }} />
        ))}
      </span>
    </span>
  );
}
