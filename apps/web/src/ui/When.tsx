/** An instant on the reader's clock, without the day if that is today. */
export function When({ at }: { at: string }) {
  const date = new Date(at);
  const now = new Date();
  const day: Intl.DateTimeFormatOptions = {
    day: 'numeric',
    month: 'short',
    year: date.getFullYear() === now.getFullYear() ? undefined : 'numeric',
  };
  const isToday = date.toDateString() === now.toDateString();
  return (
    <time dateTime={at} title={date.toLocaleString(undefined, { dateStyle: 'full', timeStyle: 'long' })}>
      {!isToday && `${date.toLocaleDateString(undefined, day)}, `}
      {date.toLocaleTimeString()}
    </time>
  );
}
