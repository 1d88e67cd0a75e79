import { codeOf, messageOf, PenstockError, quoted, shorten } from '@penstock/model';
import { type Client, DatabaseError } from 'pg';
import { networkReason } from '../database/server.ts';

export const addressOf = ({ host, port }: Client): string => `${host}:${port}`;

/** The server refused a value: SQLSTATE classes 22 (data) and 23 (constraints). */
export const isValueError = (error: unknown): error is DatabaseError =>
  error instanceof DatabaseError && /^2[23]/.test(error.code ?? '');

/** All that the server said: its message, the detail, the row and column of a COPY, and its hint. */
export function serverWords({ message, detail, where, hint }: DatabaseError): string {
  const place = /^COPY .*?, line (\d+)(, column .*)?/m.exec(where ?? '');
  const parts = [message, detail, place && `At row ${place[1]}${place[2] ?? ''}`, hint];
  return quoted(parts.flatMap((part) => (part ? `${shorten(part, 400).replace(/\.$/, '')}.` : [])).join(' '));
}

export function connectFailure(error: unknown, client: Client): PenstockError {
  return new PenstockError(
    `Cannot connect to PostgreSQL at ${addressOf(client)}: ${networkReason(error) ?? connectReason(error, client)}`,
    {
      field: 'connection',
    },
  );
}

function connectReason(error: unknown, { user }: Client): string {
  const message = messageOf(error);
  const code = codeOf(error) ?? '';
  if (error instanceof PenstockError) return message;
  if (error instanceof DatabaseError)
    return `${serverWords(error)} Check the connection's user, password and database.`;
  if (message.includes('password must be')) return `user "${user}" needs a password. Add it to the connection.`;
  if (message.includes('timeout'))
    return 'it did not answer in time. Check the host and port, or raise connect_timeout in the URL.';
  if (message.includes('not support SSL'))
    return "it offers no TLS, which the connection's sslmode or certificates ask for.";
  if (/CERT|SIGNATURE/.test(code)) {
    return `its certificate is not trusted (${message}). Check the host's name, or give the connection the server's ca.`;
  }
  if (code.includes('SSL')) return `TLS failed (${code}). Check the connection's ca, cert and key.`;
  return `${message || code}. Check that a PostgreSQL server listens there.`;
}
