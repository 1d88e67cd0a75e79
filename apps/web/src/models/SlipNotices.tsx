import { describePlace, placeKey, type Slip, setSlip, useSlips } from '../document/slips.ts';
import { revealField, useNavigation } from '../shell/navigation.ts';
import { Button, Notice } from '../ui/index.ts';

function show({ nodeId, path }: Slip): void {
  if (path.length > 0) revealField({ nodeId, path });
  else useNavigation.setState({ view: 'json' });
}

/** Text with a slip that is out of sight. */
export function SlipNotices() {
  const { slips, inView } = useSlips();
  return slips
    .filter((slip) => !inView.includes(placeKey(slip)))
    .map((slip) => {
      const actions = (
        <>
          <Button size="small" onClick={() => show(slip)}>
            Show it
          </Button>
          <Button size="small" onClick={() => setSlip(slip, undefined)}>
            Discard it
          </Button>
        </>
      );
      return (
        <Notice key={placeKey(slip)} tone="warning" actions={actions}>
          <strong>Your text in {describePlace(slip)} is kept, but not applied.</strong> {slip.error}
        </Notice>
      );
    });
}
