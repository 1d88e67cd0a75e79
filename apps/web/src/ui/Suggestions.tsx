import { Popover } from 'radix-ui';
import { type KeyboardEvent, type ReactElement, useId, useState } from 'react';

export interface Suggestion {
  label: string;
  detail?: string;
  accept(): void;
}

const MOST_SHOWN = 50;

/**
 * The list under a text field. `inputProps` go on the field, and `wrap` goes round it. `takenBy` are the keys that
 * take the first suggestion before an arrow key has chosen one.
 */
export function useSuggestions(offered: Suggestion[], { takenBy }: { takenBy: readonly string[] }) {
  const listId = useId();
  const [wanted, setWanted] = useState(false);
  const [moved, setMoved] = useState<number>();
  const suggestions = offered.slice(0, MOST_SHOWN);
  const open = wanted && suggestions.length > 0;
  const active = Math.min(moved ?? (takenBy.length > 0 ? 0 : -1), suggestions.length - 1);

  const show = (shown: boolean) => {
    setWanted(shown);
    setMoved(undefined);
  };
  const accept = (suggestion: Suggestion) => {
    show(false);
    suggestion.accept();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const chosen = suggestions[active];
    if (!open && event.key === 'ArrowDown' && suggestions.length > 0) show(true);
    else if (!open) return;
    else if (event.key === 'ArrowDown') setMoved((active + 1) % suggestions.length);
    else if (event.key === 'ArrowUp') setMoved(active > 0 ? active - 1 : suggestions.length - 1);
    else if (chosen && (moved === undefined ? takenBy : ['Enter', 'Tab']).includes(event.key)) accept(chosen);
    else return;
    event.preventDefault();
  };

  const inputProps = {
    role: 'combobox',
    'aria-autocomplete': 'list',
    'aria-expanded': open,
    'aria-controls': open ? listId : undefined,
    'aria-activedescendant': open && active >= 0 ? `${listId}-${active}` : undefined,
    onKeyDown,
    onBlur: () => show(false),
  } as const;

  const wrap = (field: ReactElement) => (
    <Popover.Root open={open}>
      <Popover.Anchor asChild>{field}</Popover.Anchor>
      <Popover.Portal>
        <Popover.Content
          id={listId}
          role="listbox"
          aria-label="Suggestions"
          className="floating menu suggestions"
          align="start"
          sideOffset={4}
          collisionPadding={8}
          onOpenAutoFocus={(event) => event.preventDefault()}
          onCloseAutoFocus={(event) => event.preventDefault()}
          onEscapeKeyDown={() => show(false)}
          onMouseDown={(event) => event.preventDefault()}
        >
          {suggestions.map((suggestion, index) => (
            <button
              type="button"
              key={suggestion.label}
              id={`${listId}-${index}`}
              role="option"
              tabIndex={-1}
              className="menu-item"
              aria-selected={index === active}
              ref={index === active ? scrollIntoView : undefined}
              onClick={() => accept(suggestion)}
            >
              <span className="mono">{suggestion.label}</span>
              <span className="grow truncate muted small">{suggestion.detail}</span>
            </button>
          ))}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );

  return { inputProps, wrap, show };
}

function scrollIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}
