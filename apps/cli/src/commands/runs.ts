import { existsSync } from 'node:fs';
import {
  environmentNames,
  InvalidError,
  isJsonObject,
  progressKey,
  stringifyJson,
  unknownEnvironment,
} from '@penstock/model';
import type { Command } from 'commander';
import { readModelSource } from '../model-source.ts';
import { workspaceOption } from '../options.ts';
import { printNote, printOut } from '../output.ts';

export function addRunsCommand(program: Command): void {
  program
    .command('runs')
    .description('print the reports of past runs as JSON, newest first')
    .argument('[model]', "a model's file or id; without it, the runs of all models")
    .option('--dismiss <run>', "give up on that run's failed or doubtful rows")
    .option('--env <name>', 'only the runs in that environment')
    .addOption(workspaceOption())
    .action(
      async (
        model: string | undefined,
        { workspace, dismiss, env }: { workspace: string; dismiss?: string; env?: string },
      ) => {
        const { modelIdentity, RunStore } = await import('@penstock/workspace');
        const store = new RunStore(workspace);
        if (dismiss !== undefined) {
          await store.dismiss(dismiss);
          return printNote(`Run ${dismiss} is dismissed.`);
        }
        const isFile = model !== undefined && (existsSync(model) || /\.(json|ya?ml)$/i.test(model));
        const document = isFile ? (await readModelSource(model)).document : undefined;
        const identity = isFile ? modelIdentity(workspace, model, document) : model;
        const environments =
          env === undefined ? [undefined, ...(isJsonObject(document) ? environmentNames(document) : [])] : [env];
        const keys = new Set(
          environments.map((name) => (identity === undefined ? undefined : progressKey({ identity, document }, name))),
        );
        const lists = await Promise.all([...keys].map((key) => store.list(key)));
        const reports = lists
          .flat()
          .filter(({ environment }) => identity !== undefined || (env ?? environment) === environment);
        const problem = env !== undefined && isJsonObject(document) && unknownEnvironment(document, env);
        if (problem && reports.length === 0) throw new InvalidError(problem);
        if (lists.length > 1) reports.sort((a, b) => b.startedAt.localeCompare(a.startedAt));
        await printOut(`${stringifyJson(reports, 2)}\n`);
      },
    );
}
