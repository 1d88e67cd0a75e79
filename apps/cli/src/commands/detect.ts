import { text } from 'node:stream/consumers';
import { catalog } from '@penstock/connectors';
import { formatModelFile, plural } from '@penstock/model';
import type { Command } from 'commander';
import { workspaceOption } from '../options.ts';
import { printNote, printOut } from '../output.ts';

async function detectSource(given: string, options: { workspace: string; connection?: string }): Promise<void> {
  const { detect } = await import('@penstock/connectors/node');
  const input = given === '-' ? await text(process.stdin) : given;
  if (options.connection === 'sample') await (await import('@penstock/server/sample')).provideSample(options.workspace);
  const { document, findings, requests } = await detect({ ...options, input });
  for (const { setting, text, evidence, certain } of findings) {
    printNote(`${certain ? '' : 'warning: '}${setting}: ${text}\n    ${evidence}`);
  }
  printNote(`Made ${plural(requests, 'request')}.`);
  await printOut(formatModelFile(document, catalog));
}

export function addDetectCommand(program: Command): void {
  program
    .command('detect')
    .description('probe a source, and print a model that collects all of its rows')
    .argument('<url-or-curl>', 'a URL or a whole curl command, in quotes; - reads it from stdin')
    .option('--connection <name>', 'use this connection; the URL may then be a path')
    .addOption(workspaceOption())
    .action(detectSource);
}
