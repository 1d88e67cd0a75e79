import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { Annotation, Compartment, type Extension, Transaction } from '@codemirror/state';
import { EditorView, keymap, lineNumbers, tooltips } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import type { InputProps } from '../schema/spec.ts';
import './code.css';

const HIGHLIGHTS = HighlightStyle.define([
  { tag: [tags.keyword, tags.typeName, tags.bool, tags.null], color: 'var(--violet)' },
  { tag: tags.string, color: 'var(--success)' },
  { tag: tags.number, color: 'var(--warning)' },
  { tag: [tags.propertyName, tags.special(tags.name)], color: 'var(--accent)' },
  { tag: tags.comment, color: 'var(--text-muted)', fontStyle: 'italic' },
]);

const BASICS: Extension = [
  EditorView.cspNonce.of(document.querySelector<HTMLMetaElement>('meta[property=csp-nonce]')?.nonce ?? ''),
  lineNumbers(),
  history(),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  autocompletion({ icons: false }),
  tooltips({ position: 'fixed' }),
  syntaxHighlighting(HIGHLIGHTS),
  // Ctrl+Enter previews here as anywhere, and Tab leaves the editor unless it takes a completion.
  keymap.of([
    { key: 'Tab', run: acceptCompletion },
    ...closeBracketsKeymap,
    ...defaultKeymap.filter(({ key }) => key !== 'Mod-Enter'),
    ...historyKeymap,
  ]),
];

const fromOutside = Annotation.define<true>();

export interface CodeProps extends InputProps {
  label: string;
  value: string;
  onValue(text: string): void;
}

/** The one stretch in which two texts differ, so that replacing it keeps the caret and the scroll position. */
function changeBetween(old: string, text: string) {
  const most = Math.min(old.length, text.length);
  let from = 0;
  while (from < most && old[from] === text[from]) from++;
  let tail = 0;
  while (tail < most - from && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
}

/** `extensions` must keep its identity from render to render, or completion starts over. */
export function CodeEditor({ label, value, onValue, extensions, ...input }: CodeProps & { extensions: Extension }) {
  const holder = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  const [slots] = useState(() => ({ extensions: new Compartment(), attributes: new Compartment() }));
  const onTyped = useEffectEvent(onValue);
  const initial = useEffectEvent(() => value);

  useLayoutEffect(() => {
    const listener = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (docChanged && !transactions.some((one) => one.annotation(fromOutside))) onTyped(state.doc.toString());
    });
    const all = [BASICS, listener, slots.extensions.of([]), slots.attributes.of([])];
    view.current = new EditorView({ parent: holder.current ?? undefined, doc: initial(), extensions: all });
    return () => view.current?.destroy();
  }, [slots]);

  useEffect(() => view.current?.dispatch({ effects: slots.extensions.reconfigure(extensions) }), [slots, extensions]);

  const [about = '', isInvalid = false] = [input['aria-describedby'], input['aria-invalid']];
  useEffect(() => {
    const attributes = {
      'aria-label': label,
      'aria-describedby': about,
      'aria-invalid': String(isInvalid),
      tabindex: '0',
    };
    view.current?.dispatch({ effects: slots.attributes.reconfigure(EditorView.contentAttributes.of(attributes)) });
  }, [slots, label, about, isInvalid]);

  useLayoutEffect(() => {
    const shown = view.current?.state.doc.toString();
    if (shown === undefined || shown === value) return;
    view.current?.dispatch({
      changes: changeBetween(shown, value),
      annotations: [fromOutside.of(true), Transaction.addToHistory.of(false)],
    });
  }, [value]);

  return <div className="code-editor" ref={holder} />;
}
