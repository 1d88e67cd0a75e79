import { KeyRound } from 'lucide-react';
import { useDeferredValue, useMemo, useState } from 'react';
import { useDocument } from '../document/store.ts';
import { Button } from '../ui/index.ts';
import { moveToConnection } from './move.ts';
import { movableCredentials } from './plan.ts';
import './credentials.css';

const MOST_NAMED = 4;

/** Offers to move what is typed into a node, or the model's own settings. It sits below the form, so no field jumps. */
export function TypedCredentials({ nodeId }: { nodeId: string | undefined }) {
  const document = useDeferredValue(useDocument((state) => state.document));
  const places = useMemo(
    () => [...new Set(movableCredentials(document, nodeId).map(({ place }) => place))],
    [document, nodeId],
  );
  const [isBusy, setIsBusy] = useState(false);
  if (places.length === 0) return null;
  const move = async () => {
    if (isBusy) return;
    setIsBusy(true);
    await moveToConnection(nodeId);
    setIsBusy(false);
  };
  const more = places.length > MOST_NAMED ? ` and ${places.length - MOST_NAMED} more` : '';
  return (
    <section className="typed-credentials" data-tone="warning" aria-label="Credentials in the model">
      <KeyRound aria-hidden />
      <p>
        <strong>{places.length === 1 ? 'A credential is' : 'Credentials are'} in the model file, unencrypted:</strong>{' '}
        {places.slice(0, MOST_NAMED).join(', ')}
        {more}.
      </p>
      <Button size="small" busy={isBusy} onClick={move}>
        Move to a connection
      </Button>
    </section>
  );
}
