import { expect, type Locator } from '@playwright/test';
import type { Editor } from './editor.ts';
import { numbered } from './results.ts';

export const sending = (url: string, settings = {}, rows: object[] = numbered(3)) => ({
  nodes: [
    { id: 'rows', type: 'table', rows },
    { id: 'send', type: 'http-exporter', url, ...settings },
  ],
  pipes: [{ from: 'rows', to: 'send' }],
});

export const idsAt = ({ requests }: { requests: { text: string }[] }): number[] =>
  requests.map(({ text }) => JSON.parse(text).id);

export const runList = ({ results }: Editor): Locator =>
  results.getByRole('list', { name: 'Runs' }).locator('button:has(time)');

export const inDialog = ({ page }: Editor, name: string): Locator =>
  page.getByRole('dialog').getByRole('button', { name, exact: true });

/** Presses Run, which must ask nothing, and waits for the verdicts of all runs, newest first. */
export async function runTo(editor: Editor, ...verdicts: RegExp[]): Promise<void> {
  await editor.tab('Runs');
  await editor.button('Run').click();
  await expect(runList(editor)).toHaveText(verdicts);
}

export async function runInFull(editor: Editor): Promise<void> {
  await editor.button('More ways to run').click();
  await editor.page.getByRole('menuitem', { name: 'Run in full' }).click();
}
