import { USUAL_METHODS } from '@penstock/model';
import type { ControlProps, InputProps } from '../../schema/spec.ts';
import { Input } from '../../ui/index.ts';
import { useSuggestions } from '../../ui/Suggestions.tsx';
import { asText } from '../texts.ts';
import { useDraft } from '../useDraft.ts';

/** Takes any method, and offers the usual ones. */
export function MethodInput({ spec, value, onChange, input }: ControlProps & { input: InputProps }) {
  const [text, setText] = useDraft<unknown, string>(
    value,
    (method) => asText(method ?? spec.default),
    (typed) => (typed === '' || typed === spec.default ? undefined : typed),
    onChange,
  );
  const offered = USUAL_METHODS.filter((method) => USUAL_METHODS.includes(text) || method.startsWith(text));
  const { inputProps, wrap, show } = useSuggestions(
    offered.map((label) => ({ label, accept: () => setText(label) })),
    { takenBy: [] },
  );
  return wrap(
    <Input
      {...input}
      {...inputProps}
      value={text}
      placeholder={asText(spec.default)}
      onFocus={({ target }) => target.select()}
      onClick={() => show(true)}
      onChange={({ target }) => {
        const typed = target.value.trim().toUpperCase();
        setText(typed);
        show(!USUAL_METHODS.includes(typed));
      }}
    />,
  );
}
