import type { LucideIcon } from 'lucide-react';
import { DropdownMenu, Popover as RadixPopover } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import { Keys } from './feedback.tsx';

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  shortcut?: string;
  danger?: boolean;
  disabled?: boolean;
  onSelect(): void;
}

export type MenuEntry = MenuItem | 'separator' | false | undefined;

interface FloatingProps {
  trigger: ReactElement;
  align?: 'start' | 'center' | 'end';
  open?: boolean;
  onOpenChange?(open: boolean): void;
}

/** What was chosen may have sent the focus on, and then it is not called back. */
function leaveFocus(event: Event): void {
  if (document.activeElement !== document.body) event.preventDefault();
}

export function Menu({ trigger, items, align = 'start', ...state }: FloatingProps & { items: MenuEntry[] }) {
  return (
    // A modal menu locks scrolling with an inline style sheet, which the Content-Security-Policy forbids.
    <DropdownMenu.Root modal={false} {...state}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="floating menu"
          onCloseAutoFocus={leaveFocus}
          align={align}
          sideOffset={4}
          collisionPadding={8}
        >
          {items.map((item, index) => (
            <Entry key={index} item={item} />
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

function Entry({ item }: { item: MenuEntry }) {
  if (!item) return null;
  if (item === 'separator') return <DropdownMenu.Separator className="menu-separator" />;
  const { icon: Icon, label, shortcut, danger, disabled, onSelect } = item;
  return (
    <DropdownMenu.Item className="menu-item" data-danger={danger} disabled={disabled} onSelect={() => onSelect()}>
      {Icon && <Icon aria-hidden />}
      <span className="grow truncate">{label}</span>
      {shortcut && (
        <span className="muted" aria-hidden>
          <Keys shortcut={shortcut} />
        </span>
      )}
    </DropdownMenu.Item>
  );
}

export function Popover({
  trigger,
  label,
  align = 'start',
  children,
  ...state
}: FloatingProps & { label: string; children: ReactNode }) {
  return (
    <RadixPopover.Root {...state}>
      <RadixPopover.Trigger asChild>{trigger}</RadixPopover.Trigger>
      <RadixPopover.Portal>
        <RadixPopover.Content
          className="floating popover"
          aria-label={label}
          onCloseAutoFocus={leaveFocus}
          align={align}
          sideOffset={4}
          collisionPadding={8}
        >
          {children}
        </RadixPopover.Content>
      </RadixPopover.Portal>
    </RadixPopover.Root>
  );
}
