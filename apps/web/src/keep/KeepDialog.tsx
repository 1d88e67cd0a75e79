import { plural, quoteList } from '@penstock/model';
import { CalendarClock } from 'lucide-react';
import { OWN_ZONE } from '../form/timeZones.ts';
import { Message } from '../messages/Message.tsx';
import { Button, Dialog, Notice, Spinner } from '../ui/index.ts';
import { accept, closeKeep, proposeKeeping, scheduleAt, useKeep } from './keep.ts';
import { ProposalForm } from './ProposalForm.tsx';

const TITLE = 'Keep in a database';
const NIGHTLY = '0 4 * * *';
const HOURLY = '0 * * * *';

export function KeepDialog() {
  const stage = useKeep((state) => state.stage);
  const cancel = <Button onClick={closeKeep}>Cancel</Button>;
  switch (stage?.step) {
    case undefined:
      return null;
    case 'probing':
      return (
        <Dialog title={TITLE} onClose={closeKeep} footer={cancel}>
          <p className="row" role="status">
            <Spinner /> Testing how the server gives what has changed. This only reads.
          </p>
        </Dialog>
      );
    case 'failed': {
      const again = <Button onClick={() => proposeKeeping(stage.nodeId)}>Try again</Button>;
      return (
        <Dialog title={TITLE} onClose={closeKeep} footer={again}>
          <Notice tone="danger">
            <Message text={stage.error} nodeId={stage.nodeId} inert />
          </Notice>
        </Dialog>
      );
    }
    case 'proposed': {
      const isNamed = stage.choices.table.trim() !== '' && stage.choices.file.trim() !== '';
      const footer = (
        <>
          {cancel}
          <Button variant="primary" autoFocus disabled={!isNamed} onClick={() => accept(stage)}>
            Add the exporter
          </Button>
        </>
      );
      const description = `Each run brings the table up to date. Found in ${plural(stage.proposal.requests, 'request')}.`;
      return (
        <Dialog title={TITLE} description={description} onClose={closeKeep} footer={footer}>
          <ProposalForm stage={stage} />
        </Dialog>
      );
    }
    case 'schedule': {
      const footer = (
        <>
          <Button onClick={closeKeep}>Not now</Button>
          <Button onClick={() => scheduleAt(HOURLY)}>Every hour</Button>
          <Button variant="primary" icon={CalendarClock} autoFocus onClick={() => scheduleAt(NIGHTLY)}>
            Every night
          </Button>
        </>
      );
      return (
        <Dialog key="schedule" title={`Keep ${stage.table} up to date?`} onClose={closeKeep} footer={footer}>
          <p>
            Penstock can run this model every night at 04:00 ({OWN_ZONE}), for as long as its server is running. To fill
            the table now, press Run afterwards.
          </p>
          {stage.otherNodes.length > 0 && (
            <Notice tone="warning">
              A schedule runs the whole model, so it runs {quoteList(stage.otherNodes)} too.
            </Notice>
          )}
        </Dialog>
      );
    }
  }
}
