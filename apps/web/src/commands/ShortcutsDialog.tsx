import { useNavigation } from '../navigation/navigation.ts';
import { Dialog, Keys } from '../ui/index.ts';
import { COMMANDS } from './commands.ts';

const GESTURES = [
  { label: 'Copy nodes', shortcut: 'Ctrl+C' },
  { label: 'Paste nodes, a URL or curl', shortcut: 'Ctrl+V' },
  { label: 'Select several nodes', shortcut: 'Shift+drag' },
  { label: 'Select the focused node, then edit it', shortcut: 'Enter' },
  { label: 'Back to the canvas', shortcut: 'Esc' },
  { label: 'Columns and parameters, in a field', shortcut: '$' },
];

export function ShortcutsDialog() {
  const isOpen = useNavigation(({ showsShortcuts }) => showsShortcuts);
  if (!isOpen) return null;
  return (
    <Dialog title="Keyboard shortcuts" size="large" onClose={() => useNavigation.setState({ showsShortcuts: false })}>
      <dl className="shortcut-list">
        {[...Object.values(COMMANDS), ...GESTURES].map(
          ({ label, shortcut }) =>
            shortcut && (
              <div key={label} className="row spread">
                <dt>{label}</dt>
                <dd className="muted">
                  <Keys shortcut={shortcut} />
                </dd>
              </div>
            ),
        )}
      </dl>
    </Dialog>
  );
}
