import { type Json, valueAt } from '@penstock/model';
import { findNode } from '../document/nodes.ts';
import { describePlace, placeKey, type Slip, setSlip, useSlips } from '../document/slips.ts';
import { useDocument } from '../document/store.ts';
import { revealField, useNavigation } from '../navigation/navigation.ts';
import { Button, Notice } from '../ui/index.ts';

function show({ nodeId, path }: Slip): void {
  if (path.length > 0) revealField({ nodeId, path });
  else useNavigation.setState({ view: 'json' });
}

/** Text with a slip that is out of sight. */
export function SlipNotices() {
  const { slips, inView } = useSlips();
  const document = useDocument((state) => state.document);
  return slips
    .filter((slip) => !inView.includes(placeKey(slip)))
    .map((slip) => {
      const owner = slip.nodeId === undefined ? document : findNode(document, slip.nodeId);
      const hasField =
        slip.path.length < 2 ? owner !== undefined : valueAt(owner as Json, slip.path.join('.')) !== undefined;
      const actions = (
        <>
          {hasField && (
            <Button size="small" onClick={() => show(slip)}>
              Show it
            </Button>
          )}
          <Button size="small" onClick={() => setSlip(slip, undefined)}>
            Discard it
          </Button>
        </>
      );
      return (
        <Notice key={placeKey(slip)} tone="warning" actions={actions}>
          <strong>Your text in {describePlace(slip)} is kept, but not applied.</strong> {slip.error}
          {!hasField && (
            <p>
              Its field is gone. It read: <code>{slip.text}</code>
            </p>
          )}
        </Notice>
      );
    });
}
