import { expect, test } from './support/test.ts';

const NEXT_MINUTE = 90_000;

test('a schedule is shown in words with its next times and results, and is switched off', async ({
  editor,
  mock,
  page,
}) => {
  test.setTimeout(NEXT_MINUTE + 60_000);
  const hook = await mock(() => ({ status: 204 }));
  await editor.open({ nodes: [{ id: 'broken', type: 'sql', query: "SELECT error('on purpose')" }] });
  await editor.tab('Schedule');
  await editor.button('Weekdays').click();
  await editor.field('Time zone').fill('Asia/Tokyo');
  const summary = editor.inspector.getByRole('status');
  await expect(summary).toContainText('At 06:00, Monday through Friday');
  await editor.saved();
  await expect(page.getByRole('region', { name: 'Next times' }).getByRole('listitem').first()).toContainText(
    '06:00 GMT+9',
  );
  await editor.expectAccessible();

  await editor.field('Cron').fill('61 * * * *');
  await expect(summary).toHaveText('Not a valid schedule yet');
  await expect(editor.field('Cron')).toHaveAttribute('aria-invalid', 'true');

  await page.getByRole('switch', { name: 'Failure webhook' }).click();
  await editor.field('URL').fill(hook.url);
  await editor.field('Cron').fill('* * * * *');
  const failed = page.getByRole('region', { name: 'Last results' }).getByRole('button', { name: 'Failed' });
  await failed.first().click({ timeout: NEXT_MINUTE });
  await expect(editor.results).toContainText('on purpose');
  await expect.poll(() => hook.requests.length).toBeGreaterThan(0);

  await page.getByRole('switch', { name: 'Schedule on' }).click();
  await expect(page.getByRole('region', { name: 'Next times' })).toBeHidden();
  expect((await editor.saved()).schedule).toMatchObject({ enabled: false, timezone: 'Asia/Tokyo' });
  await editor.expectAccessible();
});
