import { PenstockError } from '@penstock/model';
import type { LeaseHolder } from '@penstock/workspace';

export class RunRefusedError extends PenstockError {
  constructor(
    message: string,
    readonly reason: 'running' | 'would-double',
  ) {
    super(message, { code: reason });
  }
}

export function alreadyRunning({ host, pid, state }: LeaseHolder): RunRefusedError {
  const where = state === 'running' ? `running (process ${pid} on ${host})` : 'waiting to start running';
  return new RunRefusedError(`This model is already ${where}. Wait for that run to end, or cancel it.`, 'running');
}
