import type { ComponentProps } from 'react';
import { Input } from './inputs.tsx';
import { useSuggestions } from './Suggestions.tsx';

interface SuggestInputProps extends Omit<ComponentProps<'input'>, 'value'> {
  value: string;
  choices: readonly string[];
  onValue(value: string): void;
}

/** Free text, with the choices that contain it on offer. */
export function SuggestInput({ value, choices, onValue, ...rest }: SuggestInputProps) {
  const typed = value.toLowerCase();
  const place = (choice: string) => choice.toLowerCase().indexOf(typed);
  const matching = choices
    .filter((choice) => choice !== value && place(choice) >= 0)
    .sort((a, b) => place(a) - place(b));
  const { inputProps, wrap, show } = useSuggestions(
    matching.map((label) => ({ label, accept: () => onValue(label) })),
    { takenBy: [] },
  );
  return wrap(
    <Input
      {...rest}
      {...(choices.length > 0 && inputProps)}
      value={value}
      onClick={() => show(true)}
      onChange={(event) => {
        onValue(event.target.value);
        show(true);
      }}
    />,
  );
}
