import { setTimeout as sleep } from 'node:timers/promises';
import type { Connection } from '@penstock/model';
import type { OnWait } from '../database/driver.ts';
import { type Session, withSession } from './session.ts';

const SLOW_MILLISECONDS = 1000;

const HOLDERS = `
  SELECT pid, usename AS user, application_name AS application
  FROM unnest(pg_blocking_pids($1)) AS pid LEFT JOIN pg_stat_activity USING (pid) LIMIT 1`;

type Holder = { pid: number; user: string | null; application: string | null };

function reasonOf({ pid, user, application }: Holder): string {
  const who = [user && `user "${user}"`, application && `application "${application}"`].filter(Boolean).join(', ');
  return `Waiting for a lock in PostgreSQL, held by process ${pid}${who && ` (${who})`}.`;
}

/** Until the session ends, asks on a second connection what holds up a slow statement. */
export function watchLocks(session: Session, connection: Connection, onWait: OnWait | undefined): void {
  if (!onWait) return;
  const signal = session.closed.signal;
  let lastAnswer = Date.now();
  let told: string | undefined;
  const tell = (reason?: string): void => {
    if (reason !== told) onWait(reason);
    told = reason;
  };
  session.client.connection.on('readyForQuery', () => {
    lastAnswer = Date.now();
    tell();
  });
  signal.addEventListener('abort', () => tell());
  const untilSlow = async (): Promise<void> => {
    do await sleep(SLOW_MILLISECONDS, undefined, { signal });
    while (Date.now() - lastAnswer < SLOW_MILLISECONDS);
  };
  const watch = async (observer: Session): Promise<void> => {
    for (;;) {
      const asked = lastAnswer;
      const [holder] = await observer.rows<Holder>(HOLDERS, [session.processId]);
      if (asked === lastAnswer && !signal.aborted) tell(holder && reasonOf(holder));
      await untilSlow();
    }
  };
  // It always ends by an abort. A server without a second connection to spare costs only the notice.
  untilSlow()
    .then(() => withSession(connection, signal, watch))
    .catch(() => {});
}
