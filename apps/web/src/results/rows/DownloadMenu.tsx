import type { View } from '@penstock/model/api';
import { Download } from 'lucide-react';
import { useState } from 'react';
import { checkSources } from '../../runs/changes.ts';
import type { Shown } from '../../runs/shown.ts';
import { useResults } from '../../runs/store.ts';
import { Button, Dialog, Menu, toastError } from '../../ui/index.ts';
import { type Choice, downloadRows, type Format } from './downloading.ts';

const FORMATS: [Format, string][] = [
  ['csv', 'CSV'],
  ['json', 'JSON'],
  ['jsonl', 'JSON Lines'],
  ['parquet', 'Parquet'],
  ['xlsx', 'Excel (xlsx)'],
];

export function DownloadMenu({ shown, view, disabled }: { shown: Shown; view: View; disabled: boolean }) {
  const [busy, setBusy] = useState(false);
  const [asking, setAsking] = useState<Choice>();
  const work = (job: Promise<void>) => {
    setAsking(undefined);
    setBusy(true);
    job.catch(toastError).finally(() => setBusy(false));
  };
  const choose = async (choice: Choice) => {
    await checkSources();
    if (!shown.isPast && useResults.getState().nodes.get(shown.id)?.stale) setAsking(choice);
    else await downloadRows(shown, choice);
  };
  const items = (what: string, chosen: View) =>
    FORMATS.map(([format, title]) => ({
      label: `${what} as ${title}`,
      onSelect: () => work(choose({ format, view: chosen })),
    }));
  const isFiltered = view.search !== undefined || view.filters !== undefined;
  const whole = items('All rows', { sort: view.sort });
  return (
    <>
      <Menu
        align="end"
        trigger={
          <Button size="small" icon={Download} busy={busy} disabled={disabled}>
            Download
          </Button>
        }
        items={isFiltered ? [...whole, 'separator', ...items('Matching rows', view)] : whole}
      />
      {asking && (
        <Dialog
          title="These rows are stale"
          description={shown.stale}
          onClose={() => setAsking(undefined)}
          footer={
            <>
              <Button onClick={() => setAsking(undefined)}>Cancel</Button>
              {!shown.report.cut && (
                <Button onClick={() => work(downloadRows(shown, asking))}>Download the old rows</Button>
              )}
              <Button variant="primary" autoFocus onClick={() => work(downloadRows(shown, asking, true))}>
                Update and download
              </Button>
            </>
          }
        />
      )}
    </>
  );
}
