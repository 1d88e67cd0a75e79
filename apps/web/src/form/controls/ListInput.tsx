import { X } from 'lucide-react';
import { useState } from 'react';
import type { ControlProps, InputProps } from '../../schema/spec.ts';
import { SuggestInput } from '../../ui/index.ts';
import { useChoices } from '../context.ts';
import { asText, listOf, numberOrText } from '../texts.ts';

const TEXT_ITEM = /"[^"]*"?|[^,\s][^,]*/g;
const QUOTED = /^"(.*)"$/;

/** Short values as chips. What is typed counts at once; Enter or a comma starts the next, except inside quotes. */
export function ListInput({ spec, path, value, onChange, input }: ControlProps & { input: InputProps }) {
  const items = listOf(value);
  const [typing, setTyping] = useState(false);
  const chips = typing ? items.slice(0, -1) : items;
  const choices = useChoices(path).filter((choice) => !chips.includes(choice));
  const set = (list: unknown[]) => onChange(list.length ? list : undefined);
  const isText = spec.items?.type === 'string';
  const type = (text: string) => {
    const parts = text.match(isText ? TEXT_ITEM : /[^,\s]+/g) ?? [];
    const last = parts.at(-1);
    setTyping(last !== undefined && text.endsWith(last) && !QUOTED.test(last));
    set([...chips, ...parts.map((part) => (isText ? part.replace(QUOTED, '$1') : numberOrText(part)))]);
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only listens to the input inside it
    <div
      className="chips"
      onBlur={() => setTyping(false)}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' || !typing || event.ctrlKey || event.metaKey) return;
        event.preventDefault();
        setTyping(false);
      }}
    >
      {chips.map((item, index) => (
        <button
          type="button"
          key={index}
          className="chip mono"
          aria-label={`Remove ${asText(item)}`}
          onClick={() => set(items.toSpliced(index, 1))}
        >
          {asText(item) || '""'}
          <X aria-hidden />
        </button>
      ))}
      <SuggestInput
        {...input}
        value={typing ? asText(items.at(-1)) : ''}
        choices={choices}
        placeholder={chips.length ? `Add another${isText ? ', in "quotes" if it has a comma' : ''}` : spec.placeholder}
        onValue={type}
      />
    </div>
  );
}
