import { useDocument } from '../document/store.ts';
import { openFromAddress, useOpening } from '../models/library.ts';
import { showPage, useNavigation } from '../navigation/navigation.ts';

function pageInAddress() {
  const page = new URLSearchParams(location.search).get('page');
  return page === 'connections' || page === 'overview' ? page : 'editor';
}

function writePage(how: 'pushState' | 'replaceState'): void {
  const { page } = useNavigation.getState();
  if (page === pageInAddress()) return;
  const { key } = useDocument.getState();
  const address = new URL(location.href);
  if (page === 'overview') address.searchParams.delete('model');
  else if (key !== undefined) address.searchParams.set('model', key);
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
    if (page === 'overview') useOpening.setState({ state: 'ready' }, true);
    else await openFromAddress();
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
