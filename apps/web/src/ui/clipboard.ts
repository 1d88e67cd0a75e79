import { toast } from './messages.tsx';

export async function copyText(text: string, done: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast(done, { tone: 'success' });
  } catch {
    toast('The browser does not let this page copy. It allows that on localhost and over https.', { tone: 'danger' });
  }
}
