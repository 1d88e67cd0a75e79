import type { Issue } from '@penstock/model/api';
import { openConnection } from '../connections/store.ts';
import { select } from '../document/store.ts';
import { openModel } from '../models/library.ts';
import { pickEnvironment } from '../navigation/environment.ts';
import { revealField, revealNodes, showPage } from '../navigation/navigation.ts';
import { showTab } from '../runs/store.ts';
import { copyText } from '../ui/index.ts';

export interface Place {
  model: string;
  environment: string | undefined;
}

async function open({ model, environment }: Place): Promise<void> {
  await openModel(model);
  pickEnvironment(environment);
}

export async function goToRun(place: Place, run: string, node?: string): Promise<void> {
  await open(place);
  if (node !== undefined) {
    select({ nodes: [node] });
    revealNodes([node]);
  }
  showTab('runs', { pickedRun: run });
}

export async function goToSchedule(place: Place): Promise<void> {
  await open(place);
  revealField({ path: ['schedule'] });
}

/** Shows where an issue is put right. A file is mended outside the editor, so that gives the way to it. */
export async function goToIssue(place: Place, { kind, run, node, connection, error }: Issue): Promise<void> {
  if (kind === 'unreadable')
    return copyText(
      `models/${place.model}.json`,
      'Copied. Mend that file in the workspace, and its line here follows.',
    );
  if (kind === 'schedule') return goToSchedule(place);
  if (kind === 'grant') return openConnection(connection).then(() => showPage('connections'));
  return run === undefined ? copyText(error?.message ?? '', 'Copied.') : goToRun(place, run, node);
}
