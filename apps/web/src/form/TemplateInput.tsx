import { type FieldPath, formatReference, referencesIn } from '@penstock/model';
import { CornerDownRight } from 'lucide-react';
import {
  type ClipboardEvent,
  type DragEvent,
  type KeyboardEvent,
  useContext,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import type { InputProps } from '../schema/spec.ts';
import { useSuggestions } from '../ui/index.ts';
import { carriesColumn, droppedColumn } from './columnDrop.ts';
import { type Completion, completionsAt, keysThatComplete } from './completion.ts';
import { ReferenceContext } from './context.ts';

interface TemplateInputProps extends InputProps {
  'aria-label'?: string;
  path: FieldPath;
  value: string;
  placeholder?: string;
  multiline?: boolean;
  /** It is not resolved, as in a header that is switched off. */
  unused?: boolean;
  /** Whole texts to offer. */
  choices?: readonly string[];
  onValue(value: string): void;
}

/** Text that takes references: `$` offers columns, a dropped column is written in, and the result shows below. */
export function TemplateInput({ path, value, multiline, unused, choices, onValue, ...rest }: TemplateInputProps) {
  const scope = useContext(ReferenceContext);
  const field = useRef<HTMLTextAreaElement>(null);
  const [caret, setCaret] = useState(0);
  const wantedCaret = useRef<number>(undefined);
  useLayoutEffect(() => {
    if (wantedCaret.current !== undefined) field.current?.setSelectionRange(wantedCaret.current, wantedCaret.current);
    wantedCaret.current = undefined;
  });
  const write = (text: string, at: number) => {
    wantedCaret.current = at;
    setCaret(at);
    onValue(text);
  };
  const offers = scope?.offers.filter(({ within = path[0] }) => within === path[0]) ?? [];
  const completions = completionsAt(value, caret, offers);
  const fitting = choices?.filter((choice) => choice !== value && choice.toLowerCase().includes(value.toLowerCase()));
  const { inputProps, wrap, show } = useSuggestions(
    completions.length > 0
      ? completions.map((completion) => ({ ...completion, accept: () => accept(completion) }))
      : (fitting ?? []).map((label) => ({ label, accept: () => write(label, label.length) })),
    { takenBy: completions.length > 0 ? keysThatComplete(value.slice(0, caret), multiline) : [] },
  );

  const accept = ({ text, caret, load }: Completion): void => {
    write(text, caret);
    load?.();
    // After a pipe's name its columns follow, as soon as they are known.
    show(load !== undefined);
  };

  const insert = (made: (after: string) => string, start: number, end: number) => {
    const text = made(value.slice(end));
    write(value.slice(0, start) + text + value.slice(end), start + text.length);
  };
  const onDrop = (event: DragEvent<HTMLTextAreaElement>) => {
    if (!scope || !carriesColumn(event)) return;
    event.preventDefault();
    const { nodeId, column } = droppedColumn(event);
    const place = document.caretPositionFromPoint?.(event.clientX, event.clientY);
    const at = place?.offsetNode === event.currentTarget ? Math.min(place.offset, value.length) : value.length;
    event.currentTarget.focus();
    const source = scope.pipeFrom(nodeId);
    if (source) insert((after) => formatReference({ source, attribute: column }, after), at, at);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    inputProps.onKeyDown(event);
    if (event.key === 'Enter' && !multiline) event.preventDefault();
  };
  // A line copied from a terminal or a spreadsheet brings its line end with it.
  const onPaste = (event: ClipboardEvent<HTMLTextAreaElement>) => {
    const pasted = event.clipboardData.getData('text/plain');
    if (multiline || event.defaultPrevented || !/[\r\n]$/.test(pasted)) return;
    event.preventDefault();
    insert(() => pasted.trimEnd(), event.currentTarget.selectionStart, event.currentTarget.selectionEnd);
  };

  const resolved =
    scope && !unused && !multiline && referencesIn(value).length > 0 ? scope.resolve(value, path) : undefined;
  return (
    <div className="template">
      {wrap(
        <textarea
          {...rest}
          {...inputProps}
          ref={field}
          className="input mono"
          rows={multiline ? 4 : 1}
          spellCheck={false}
          value={value}
          onChange={({ target }) => {
            setCaret(target.selectionStart);
            onValue(target.value);
            show(true);
          }}
          onFocus={() => choices && show(true)}
          onSelect={(event) => setCaret(event.currentTarget.selectionStart)}
          onKeyDown={onKeyDown}
          onPaste={onPaste}
          onDragOver={(event) => scope && carriesColumn(event) && event.preventDefault()}
          onDrop={onDrop}
        />,
      )}
      {value === '$' && scope && offers.length === 0 && (
        <p className="field-help">Wire a node into this one, and $ offers its columns.</p>
      )}
      {resolved && (resolved.text !== undefined || resolved.note) && (
        <output className="resolved" aria-live="off" data-tone={resolved.failed ? 'warning' : 'accent'}>
          <CornerDownRight aria-hidden />
          <span>
            {resolved.text !== undefined && <code>{resolved.text}</code>} {resolved.note}
          </span>
        </output>
      )}
    </div>
  );
}
