import { messageOf } from '@penstock/model';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { plainMessage } from '../wording/reword.ts';
import { Button } from './Button.tsx';
import { Dialog } from './Dialog.tsx';
import { Notice, type Tone } from './feedback.tsx';

interface Toast {
  message: string;
  tone?: Tone;
  /** A later toast on the same topic takes its place. */
  topic?: string;
  action?: { label: string; onSelect(): void };
}

interface Question {
  title: string;
  message?: string;
  details?: ReactNode;
  /** The button that says yes. Without it the dialog only informs. */
  action?: string;
  danger?: boolean;
}

const TOAST_MILLISECONDS = 4000;
/** A button needs time to be reached, also by keyboard. */
const ACTION_MILLISECONDS = 15_000;
const MILLISECONDS_A_LETTER = 50;

const useMessages = create<{ toasts: Toast[]; question?: Question & { answer(yes: boolean): void } }>(() => ({
  toasts: [],
}));

const dismiss = (gone: Toast) =>
  useMessages.setState(({ toasts }) => ({ toasts: toasts.filter((one) => one !== gone) }));

export const withdrawToasts = (topic: string): void =>
  useMessages.setState(({ toasts }) => ({ toasts: toasts.filter((one) => one.topic !== topic) }));

export function toast(message: string, options: Omit<Toast, 'message'> = {}): void {
  const added = { message, ...options };
  if (added.topic) withdrawToasts(added.topic);
  useMessages.setState(({ toasts }) => ({
    toasts: [...toasts.filter((one) => one.message !== message).slice(-2), added],
  }));
  setTimeout(
    () => dismiss(added),
    (added.action ? ACTION_MILLISECONDS : TOAST_MILLISECONDS) + message.length * MILLISECONDS_A_LETTER,
  );
}

export const toastError = (error: unknown): void => toast(plainMessage(messageOf(error)), { tone: 'danger' });

/** Asks in a dialog, and gives whether the answer was yes. */
export function ask(question: Question): Promise<boolean> {
  useMessages.getState().question?.answer(false);
  return new Promise((resolve) => {
    const answer = (yes: boolean) => {
      useMessages.setState({ question: undefined });
      resolve(yes);
    };
    useMessages.setState({ question: { ...question, answer } });
  });
}

export function Messages() {
  const { toasts, question } = useMessages();
  return (
    <>
      <section
        className="toasts"
        aria-label="Notifications"
        aria-live="polite"
        data-failure={toasts.some(({ tone }) => tone === 'danger')}
      >
        {toasts.map((one) => (
          <ToastView key={one.message} shown={one} />
        ))}
      </section>
      {question && (
        <Dialog
          title={question.title}
          description={question.message}
          onClose={() => question.answer(false)}
          footer={
            <>
              <Button onClick={() => question.answer(false)}>{question.action ? 'Cancel' : 'OK'}</Button>
              {question.action && (
                <Button variant={question.danger ? 'danger' : 'primary'} onClick={() => question.answer(true)}>
                  {question.action}
                </Button>
              )}
            </>
          }
        >
          {question.details}
        </Dialog>
      )}
    </>
  );
}

function ToastView({ shown }: { shown: Toast }) {
  const { message, tone, action } = shown;
  const act = () => {
    dismiss(shown);
    action?.onSelect();
  };
  const actions = (
    <>
      {action && (
        <Button size="small" onClick={act}>
          {action.label}
        </Button>
      )}
      <Button
        variant="ghost"
        size="small"
        className="icon-button"
        icon={X}
        aria-label="Dismiss"
        onClick={() => dismiss(shown)}
      />
    </>
  );
  return (
    <Notice tone={tone} actions={actions}>
      {message}
    </Notice>
  );
}
