import type { ErrorCode, ErrorReport } from '@penstock/model';

/** What the editor advises, where the command's advice is of no use in it. An option shows as its button. */
const REMEDIES: Partial<Record<ErrorCode, string>> = {
  'no-connection': 'Add it under Connections, or choose another.',
  'no-file': 'Check path, or upload the file there.',
  'outside-files': 'Use a path inside it, or upload the file there.',
  'disk-full': 'Free some space, then use --resume.',
  'run-damaged': 'Use --restart.',
};

/** An error's message with the editor's remedy. One from an older version has no code, and stays as it is. */
export function errorText({ message, code, remedy }: ErrorReport): string {
  const own = code && REMEDIES[code];
  return own && remedy ? message.replace(remedy, own) : message;
}

/** The same beside something that shows the request already, where its URL would push the cause out of sight. */
export function errorTextWithoutRequest(error: ErrorReport): string {
  const subject = error.code === 'error-status' || error.code === 'retry-asked' ? 'The server' : 'The request';
  const text = errorText(error);
  return error.request && text.startsWith(error.request) ? subject + text.slice(error.request.length) : text;
}
