import { type ComponentProps, type KeyboardEvent, useState } from 'react';
import { Input } from './inputs.tsx';
import { toast } from './messages.tsx';

interface CommitInputProps extends Omit<ComponentProps<'input'>, 'value'> {
  value: string;
  /** Why a text cannot be taken, if it cannot. */
  refusalOf?(text: string): string | undefined;
  onCommit(text: string): void;
}

/** For names: what is typed counts on Enter, on Ctrl+S or on leaving, since the names on the way might clash. */
export function CommitInput({ value, refusalOf, onCommit, ...rest }: CommitInputProps) {
  const [draft, setDraft] = useState<string>();
  const wanted = draft?.trim() ?? value;
  const refusal = wanted === value ? undefined : refusalOf?.(wanted);
  const commit = () => {
    setDraft(undefined);
    if (refusal) toast(`The name stays "${value}". ${refusal}`, { tone: 'warning' });
    else if (wanted !== value) onCommit(wanted);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const shortcut = event.ctrlKey || event.metaKey ? event.key : undefined;
    if ((event.key === 'Enter' || shortcut === 's') && !refusal) commit();
    const takesBack = event.key === 'Escape' || shortcut === 'z';
    if (!takesBack || draft === undefined) return;
    event.preventDefault();
    setDraft(undefined);
  };
  return (
    <>
      <Input
        {...rest}
        aria-invalid={refusal !== undefined || rest['aria-invalid']}
        value={draft ?? value}
        onChange={(event) => setDraft(event.target.value)}
        onBlur={commit}
        onKeyDown={onKeyDown}
      />
      {refusal && (
        <p className="field-problem" data-tone="danger" role="alert">
          {refusal}
        </p>
      )}
    </>
  );
}
