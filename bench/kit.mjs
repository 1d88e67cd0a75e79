// The tests' real servers and databases, for the measures that need them.
import path from 'node:path';
import { runnerImport } from 'vite';

export const { module: kit } = await runnerImport(path.join(import.meta.dirname, '../packages/testkit/src/index.ts'));

export const notMeasured = (title, { howToGet }) => [title, 'not measured', '', howToGet];

export async function withSandbox(work) {
  const box = new kit.Sandbox();
  try {
    return await work(box);
  } finally {
    await box.close();
  }
}

export async function finishedRun(server, key) {
  const start = { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{}' };
  const { id } = await (await server.fetch(`/api/models/${key}/runs`, start)).json();
  return (await server.fetch(`/api/runs/${id}?wait=200`)).json();
}
