import { catalog } from '@penstock/connectors';
import { formatModelFile, parseJson, plural } from '@penstock/model';
import { fragmentOf } from '../document/fragments.ts';
import { isDrawable } from '../document/shape.ts';
import { beginGesture, endGesture, select, useDocument } from '../document/store.ts';
import { createEmptyModel, useOpening } from '../models/library.ts';
import { flushSave } from '../models/saving.ts';
import { revealField, useNavigation } from '../navigation/navigation.ts';
import { pasteFragment, pointer, removeSelection } from '../nodes/actions.ts';
import { isStartText, startFromPaste } from '../start/start.ts';
import { toast, toastError } from '../ui/index.ts';
import { COMMANDS, isAvailable } from './commands.ts';

/** A clipboard event goes to where text was last selected, which may be a field that has long lost the focus. */
const targetOf = (event: Event) => (event instanceof ClipboardEvent ? document.activeElement : event.target);

function isIn(event: Event, selector: string): boolean {
  const target = targetOf(event);
  return target instanceof Element && target.closest(selector) !== null;
}

const isTyping = (event: Event) => isIn(event, 'input, textarea, [contenteditable]');
const isInOverlay = (event: Event) => isIn(event, '[role=dialog], [role=menu]');
const isOnCanvas = (event: Event) =>
  !isTyping(event) && (targetOf(event) === document.body || isIn(event, '.design-pane, .top-bar'));

const SYNONYMS = new Map([
  ['Backspace', 'Delete'],
  ['Ctrl+Y', 'Ctrl+Shift+Z'],
  ['Shift+?', '?'],
]);

function shortcutOf({ key = '', ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): string {
  const held = `${ctrlKey || metaKey ? 'Ctrl+' : ''}${altKey ? 'Alt+' : ''}${shiftKey ? 'Shift+' : ''}`;
  const pressed = held + (key.length === 1 ? key.toUpperCase() : key);
  return SYNONYMS.get(pressed) ?? pressed;
}

function onShortcut(event: KeyboardEvent): void {
  if (isInOverlay(event) || event.isComposing) return;
  const shortcut = shortcutOf(event);
  const command = Object.values(COMMANDS).find((each) => each.shortcut === shortcut);
  if (shortcut === 'Ctrl+S') {
    event.preventDefault();
    void flushSave();
  }
  if (!command || !isAvailable(command)) return;
  const isLetter = shortcut.length === 1;
  // The inspector's fields edit the model directly, so its history is theirs. The code editors keep their own.
  const isHistory = command === COMMANDS.undo || command === COMMANDS.redo;
  const isFree = isTyping(event)
    ? isHistory && isIn(event, '.inspector :is(input, textarea)') && !event.defaultPrevented
    : !(isLetter && isIn(event, 'select'));
  if (command.reach === 'canvas' ? !isOnCanvas(event) : command.reach !== 'fields' && !isFree) return;
  event.preventDefault();
  if (command === COMMANDS.selectAll) getSelection()?.removeAllRanges();
  if (!event.repeat || isHistory) command.run();
}

/** Looks before the canvas does, for which Enter only selects, and Ctrl+Enter would deselect. */
function onEnter(event: KeyboardEvent): void {
  if (event.key !== 'Enter' || !isIn(event, '.react-flow__node.selected, .react-flow__edge.selected')) return;
  event.stopPropagation();
  const { nodes, pipes } = useDocument.getState().selection;
  if (shortcutOf(event) !== 'Enter') onShortcut(event);
  else if (nodes.length + pipes.length === 1) revealField({ nodeId: nodes[0], pipeIndex: pipes[0], path: [] });
}

/** Escape goes from the inspector back to the canvas, and there clears the selection. */
function onEscape(event: KeyboardEvent): void {
  if (event.key !== 'Escape' || event.defaultPrevented || isInOverlay(event)) return;
  if (isOnCanvas(event)) select({});
  else if (isIn(event, '.inspector')) document.querySelector<HTMLElement>('.react-flow .selected[tabindex]')?.focus();
}

/** The canvas takes neither the focus nor the text selection by itself, so Ctrl+C would stay with the last field. */
function onPointerDown(event: PointerEvent): void {
  if (!isIn(event, '.react-flow') || isTyping(event)) return;
  document.querySelector<HTMLElement>(':focus:not(.react-flow *)')?.blur();
  getSelection()?.removeAllRanges();
}

function onCopy(event: ClipboardEvent): void {
  const { document, selection } = useDocument.getState();
  if (!isOnCanvas(event) || selection.nodes.length === 0 || getSelection()?.toString()) return;
  event.preventDefault();
  event.clipboardData?.setData('text/plain', formatModelFile(fragmentOf(document, selection.nodes), catalog));
  if (event.type === 'cut') removeSelection();
  else toast(`Copied ${plural(selection.nodes.length, 'node')}. Paste here or into another model.`);
}

function parseOrNothing(text: string): unknown {
  try {
    return parseJson(text);
  } catch {
    return undefined;
  }
}

async function onPaste(event: ClipboardEvent): Promise<void> {
  const text = event.clipboardData?.getData('text/plain').trim();
  const isEditing = useOpening.getState().state === 'ready' && useNavigation.getState().page === 'editor';
  if (!text || !isEditing || isTyping(event) || isInOverlay(event)) return;
  event.preventDefault();
  const fragment = parseOrNothing(text);
  if (!isDrawable(fragment) && !isStartText(text))
    return toast('The canvas takes a URL, a curl command or copied nodes.');
  if (useDocument.getState().key === undefined) await createEmptyModel();
  if (isDrawable(fragment)) pasteFragment(fragment);
  else startFromPaste(text, pointer.position);
}

/** Listens for shortcuts and the clipboard, until the returned function is called. */
export function listenToKeyboard(): () => void {
  const listening = new AbortController();
  const { signal } = listening;
  window.addEventListener('keydown', onEnter, { signal, capture: true });
  window.addEventListener('keydown', onShortcut, { signal });
  window.addEventListener('keydown', onEscape, { signal });
  window.addEventListener('pointerdown', onPointerDown, { signal, capture: true });
  window.addEventListener('copy', onCopy, { signal });
  window.addEventListener('cut', onCopy, { signal });
  window.addEventListener('paste', (event) => onPaste(event).catch(toastError), { signal });
  // All that is typed during one stay in a field is one undo step.
  window.addEventListener(
    'focusin',
    (event) => (isTyping(event) && !isInOverlay(event) ? beginGesture() : endGesture()),
    { signal },
  );
  window.addEventListener('focusout', endGesture, { signal });
  return () => listening.abort();
}
