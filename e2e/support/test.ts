import { Sandbox, type Serving, startServer, type TestServer } from '@penstock/testkit';
import { test as base, expect } from '@playwright/test';
import { Editor } from './editor.ts';
import { prepareFirefox } from './firefox.ts';

interface Fixtures {
  /** A scratch folder and workspace, in which commands run. */
  sandbox: Sandbox;
  /** `penstock serve` on that workspace. */
  server: Serving;
  editor: Editor;
  /** Starts an HTTP server on loopback that lasts as long as the test. */
  mock: typeof startServer;
  /** Console errors that the test brings about on purpose. Any other fails it. */
  expectedErrors: RegExp[];
}

export const test = base.extend<Fixtures & { needsBrowser: undefined }>({
  needsBrowser: [
    async ({ launchOptions }, use) => {
      base.skip(!launchOptions.executablePath, 'The browser is not installed.');
      await use(undefined);
    },
    { auto: true },
  ],
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads what a fixture needs from this pattern
  sandbox: async ({}, use) => {
    const sandbox = new Sandbox();
    await use(sandbox);
    await sandbox.close();
  },
  server: async ({ sandbox }, use) => use(await sandbox.serve()),
  // biome-ignore lint/correctness/noEmptyPattern: as above
  mock: async ({}, use) => {
    const started: TestServer[] = [];
    await use(async (...given) => {
      const server = await startServer(...given);
      started.push(server);
      return server;
    });
    await Promise.all(started.map((server) => server.close()));
  },
  // biome-ignore lint/correctness/noEmptyPattern: as above
  expectedErrors: async ({}, use) => use([]),
  context: async ({ browserName, context, server, expectedErrors }, use) => {
    const faults: string[] = [];
    context.on(
      'console',
      (message) => message.type() === 'error' && faults.push(`${message.text()} ${message.location().url}`),
    );
    context.on('weberror', (error) => faults.push(String(error.error().stack)));
    context.on('request', (request) => {
      const { origin, protocol } = new URL(request.url());
      if (protocol !== 'data:' && origin !== server.origin) faults.push(`A request to another host: ${request.url()}`);
    });
    if (browserName === 'firefox') await prepareFirefox(context);
    else await context.grantPermissions(['clipboard-read', 'clipboard-write'], { origin: server.origin });
    await use(context);
    expect(faults.filter((fault) => !expectedErrors.some((expected) => expected.test(fault)))).toEqual([]);
  },
  editor: async ({ page, server, launchOptions }, use) => use(new Editor(page, server, launchOptions.downloadsPath)),
});

export { expect };
