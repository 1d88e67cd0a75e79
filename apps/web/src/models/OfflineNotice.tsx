import { useOfflineSince } from '../api/events.ts';
import { Notice, When } from '../ui/index.ts';

export function OfflineNotice() {
  const since = useOfflineSince();
  if (since === undefined) return null;
  return (
    <Notice tone="warning">
      <strong>The server does not answer.</strong> Runs and results are shown as they were at <When at={since} />. If it
      was started again with another token, open the URL that it printed.
    </Notice>
  );
}
