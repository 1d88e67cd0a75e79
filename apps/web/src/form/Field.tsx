import { type FieldPath, formatPath } from '@penstock/model';
import { type ReactNode, useContext, useId } from 'react';
import { FieldMessage } from '../messages/Message.tsx';
import type { InputProps } from '../schema/spec.ts';
import { TONE_ICONS } from '../ui/index.ts';
import { plainMessage } from '../wording/reword.ts';
import { type FieldProblem, FormContext, hasError, useProblems } from './context.ts';

const Help = ({ help }: { help: ReactNode }) => (
  <p className="field-help">{typeof help === 'string' ? <FieldMessage text={help} /> : help}</p>
);

interface FieldProps {
  label?: string;
  help?: ReactNode;
  /** Shows the form's problems at this path. */
  path?: FieldPath;
  error?: string;
  /** The setting that it stands for, where that is more than what `path` leads to. */
  settingPath?: FieldPath;
  /** `switch` puts the input before its label; `half` shares a line with the next such field. */
  layout?: 'switch' | 'half';
  children(props: InputProps): ReactNode;
}

/** One input with its label, its errors and a line of help. */
export function Field({ label, help, path, error, settingPath = path, layout, children }: FieldProps) {
  const id = useId();
  const { tagAt } = useContext(FormContext);
  const problems = [...useProblems(path), ...(error ? [{ path: [], message: error }] : [])];
  return (
    <div className="field" data-layout={layout} data-field={path && formatPath(path)}>
      <div className="field-head">
        <label className="field-label" htmlFor={id}>
          {label}
        </label>
        {settingPath && tagAt?.(settingPath)}
      </div>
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
  const { tagAt, leadAt } = useContext(FormContext);
  return (
    <fieldset className="field group" aria-label={label} data-field={formatPath(path)}>
      <div className="row">
        <div className="grow">
          <div className="field-head">
            <span className="field-label">{label}</span>
            {tagAt?.(path)}
          </div>
          <Help help={help} />
        </div>
        {aside}
      </div>
      <ProblemLines problems={useProblems(path, true)} />
      {leadAt?.(path)}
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
