import { mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { runModel } from '@penstock/engine';
import { parseJson } from '@penstock/model';
import { openTable, rowTexts } from '@penstock/tables';
import { scratchFolder, startServer } from '@penstock/testkit';
import { RunStore } from '@penstock/workspace';
import { test as base, vi } from 'vitest';
import { connectors } from '../src/node.ts';

export const numbered = (from, to = from) => Array.from({ length: to - from + 1 }, (_, index) => ({ n: from + index }));
export const table = (id, rows) => ({ id, type: 'table', rows });
export const collector = (url, settings = {}) => ({ id: 'get', type: 'http-collector', url, ...settings });
export const exporter = (url, settings = {}) => ({ id: 'send', type: 'http-exporter', url, ...settings });

/** Nodes in a row, each pushed into the next. */
export const chain = (...nodes) => ({
  penstock: 1,
  nodes,
  pipes: nodes.slice(1).map((node, index) => ({ from: nodes[index].id, to: node.id })),
});

/** A workspace and servers that last for one test. */
class Rig {
  scratch = scratchFolder();
  workspace = path.join(this.scratch.dir, 'workspace');
  files = path.join(this.scratch.dir, 'files');
  store = new RunStore(this.workspace);
  servers = [];

  async serve(handler) {
    const server = await startServer(handler);
    this.servers.push(server);
    return server;
  }

  /** Runs a model. `rows`, `texts` and `node` are those of its last node; `error` is the first node's that failed. */
  async run(document, options = {}) {
    const { workspace, files } = this;
    const report = await runModel(connectors, {
      workspace,
      document,
      identity: 'test',
      filesDir: files,
      mode: 'run',
      trigger: 'command',
      ...options,
    });
    const nodeOf = (id) => report.nodes.find((node) => node.id === id);
    const node = nodeOf(options.preview?.target ?? options.only?.[0] ?? document.nodes.at(-1).id);
    const texts = node.status === 'done' ? await this.textsOf(report, node.id) : [];
    const error = report.error ?? report.nodes.find((each) => each.error)?.error.message;
    return { report, status: report.status, node, nodeOf, error, texts, rows: texts.map(parseJson) };
  }

  async textsOf(report, nodeId) {
    const texts = [];
    for await (const chunk of rowTexts(await openTable(this.store.tableDir(report.id, nodeId)))) texts.push(...chunk);
    return texts;
  }

  /** Every byte in the workspace. */
  stored() {
    const files = readdirSync(this.workspace, { recursive: true }).map((name) => path.join(this.workspace, name));
    return files
      .filter((file) => statSync(file).isFile())
      .map((file) => readFileSync(file, 'latin1'))
      .join('\n');
  }
}

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from this pattern.
  rig: async ({}, use) => {
    vi.stubEnv('PENSTOCK_KEY', 'test key');
    const rig = new Rig();
    mkdirSync(rig.files);
    await use(rig);
    await Promise.all(rig.servers.map((server) => server.close()));
    rig.scratch.remove();
    vi.unstubAllEnvs();
  },
});
