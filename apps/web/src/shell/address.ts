import { openFromAddress } from '../models/library.ts';
import { showPage, useNavigation } from '../navigation/navigation.ts';

const pageInAddress = () =>
  new URLSearchParams(location.search).get('page') === 'connections' ? 'connections' : 'editor';

function writePage(how: 'pushState' | 'replaceState'): void {
  const { page } = useNavigation.getState();
  if (page === pageInAddress()) return;
  const address = new URL(location.href);
  if (page === 'editor') address.searchParams.delete('page');
  else address.searchParams.set('page', page);
  history[how](null, '', address);
}

/** Keeps what is shown and the address in step, so that Back, Forward and a reload work on every page. */
export function followAddress(): () => void {
  let openings = 0;
  const open = async () => {
    const page = pageInAddress();
    // Opening a model shows the editor on the way, which is no step for Back.
    openings++;
    await openFromAddress();
    showPage(page);
    writePage('replaceState');
    openings--;
  };
  void open();
  window.addEventListener('popstate', open);
  const leave = useNavigation.subscribe(({ page }, before) => {
    if (page !== before.page && openings === 0) writePage('pushState');
  });
  return () => {
    window.removeEventListener('popstate', open);
    leave();
  };
}
