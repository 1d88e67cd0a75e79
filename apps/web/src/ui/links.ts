import type { MouseEvent } from 'react';

/** A link's click that needs no new page load. One that asks for another tab or window is left to the browser. */
export const inThisTab =
  (go: () => unknown) =>
  (event: MouseEvent): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go();
  };
