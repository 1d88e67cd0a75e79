import type { ReactNode } from 'react';

/** Fills a pane with what may be too long for it, within reach of the keyboard. */
export function Scroller({ label, children }: { label: string; children: ReactNode }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: only what has the focus can be scrolled by key
    <section className="scroller" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}
