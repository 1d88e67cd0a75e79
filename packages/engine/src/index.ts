export { type Connectors, checkRuntimes } from './connectors.ts';
export { withDoubtsOfDeadRun } from './delivery/doubts.ts';
export { selectedNodes } from './run/branches.ts';
export { executeRun, runModel } from './run/execute.ts';
export { prepareRun } from './run/prepare.ts';
export { RunRefusedError } from './run/refusals.ts';
export { callWebhookOfDeadRun } from './run/webhook.ts';
