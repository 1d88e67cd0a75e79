import { openPage, type Page } from '@penstock/tables';
import { unlessUnreadable } from './judge.ts';

/** Opens the reply to an exporter. Some receivers label their results as text, and a refusal in those still counts. */
export const openReceipt: typeof openPage = async (source, settings, context) => {
  const page = await openPage(source, { ...settings, fallbackFormat: 'text' }, context);
  if (page.format !== 'text') return page;
  const text = (await unlessUnreadable(page.text())) ?? '';
  const format = /^\s*[[{]/.test(text) ? 'json' : /^\s*<\?xml/.test(text) ? 'xml' : undefined;
  if (!format) return page;
  const parse = async (): Promise<Page> => {
    const parsed = await openPage(source, { ...settings, format }, context);
    await parsed.body();
    return parsed;
  };
  return (await unlessUnreadable(parse())) ?? page;
};
