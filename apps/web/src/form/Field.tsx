import { type FieldPath, formatPath } from '@penstock/model';
import { type ReactNode, useId } from 'react';
import { FieldMessage } from '../messages/Message.tsx';
import type { InputProps } from '../schema/spec.ts';
import { TONE_ICONS } from '../ui/index.ts';
import { plainMessage } from '../wording/reword.ts';
import { type FieldProblem, hasError, useProblems } from './context.ts';

const Help = ({ help }: { help: ReactNode }) => (
  <p className="field-help">{typeof help === 'string' ? <FieldMessage text={help} /> : help}</p>
);

interface FieldProps {
  label?: string;
  help?: ReactNode;
  /** Shows the form's problems at this path. */
  path?: FieldPath;
  error?: string;
  /** `switch` puts the input before its label; `half` shares a line with the next such field. */
  layout?: 'switch' | 'half';
  children(props: InputProps): ReactNode;
}

/** One input with its label, its errors and a line of help. */
export function Field({ label, help, path, error, layout, children }: FieldProps) {
  const id = useId();
  const problems = [...useProblems(path), ...(error ? [{ path: [], message: error }] : [])];
  return (
    <div className="field" data-layout={layout} data-field={path && formatPath(path)}>
      <label className="field-label" htmlFor={id}>
        {label}
      </label>
      {children({ id, 'aria-describedby': `${id}-about`, 'aria-invalid': hasError(problems) })}
      <div id={`${id}-about`} className="field-about">
        <ProblemLines problems={problems} />
        {help && <Help help={help} />}
      </div>
    </div>
  );
}

interface GroupProps {
  label?: string;
  help?: ReactNode;
  path: FieldPath;
  /** Shown at the end of the label's line. */
  aside?: ReactNode;
  children?: ReactNode;
}

/** Several inputs under one label. They show their own problems; it shows those of the whole. */
export function Group({ label, help, path, aside, children }: GroupProps) {
  return (
    <fieldset className="field group" aria-label={label} data-field={formatPath(path)}>
      <div className="row">
        <div className="grow">
          <span className="field-label">{label}</span>
          <Help help={help} />
        </div>
        {aside}
      </div>
      <ProblemLines problems={useProblems(path, true)} />
      {children}
    </fieldset>
  );
}

export function ProblemLines({ problems }: { problems: readonly FieldProblem[] }) {
  return [...new Map(problems.map((problem) => [plainMessage(problem.message), problem])).values()].map(
    ({ message, severity }) => {
      const tone = severity === 'warning' ? 'warning' : 'danger';
      const Icon = TONE_ICONS[tone];
      return (
        <p key={message} className="field-problem" data-tone={tone}>
          <Icon aria-hidden />
          <FieldMessage text={message} />
        </p>
      );
    },
  );
}
