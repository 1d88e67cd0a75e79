/** The first Ctrl-C or SIGTERM winds the run down; with no listener left, a second ends the process. */
export async function untilSignalled<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const forget = (): void => void process.off('SIGINT', stop).off('SIGTERM', stop);
  const stop = (name: NodeJS.Signals): void => {
    forget();
    controller.abort(name === 'SIGTERM' ? 'interrupt' : 'cancel');
  };
  process.on('SIGINT', stop).on('SIGTERM', stop);
  return work(controller.signal).finally(forget);
}
