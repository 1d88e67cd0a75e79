import { useIsOffline } from '../api/events.ts';
import { Badge, Spinner } from '../ui/index.ts';
import { isOngoing, NO_CONTACT, type Verdict } from './words.ts';

export function VerdictBadge({ verdict: told }: { verdict: Verdict }) {
  const verdict = useIsOffline() && isOngoing(told) ? NO_CONTACT : told;
  return (
    <Badge tone={verdict.tone}>
      {verdict.label === 'Running' && <Spinner />}
      {verdict.label}
    </Badge>
  );
}
