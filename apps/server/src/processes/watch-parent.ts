// A thread that ends its process once the parent has died, even while the main thread is stuck.
import { workerData } from 'node:worker_threads';

const CHECK_MS = 200;
const parentId: number = workerData;

setInterval(() => {
  if (process.ppid !== parentId) process.kill(process.pid, 'SIGKILL');
}, CHECK_MS);
