import { catalog } from '@penstock/connectors';
import { describeProblem, locateProblems, plural, validateModel } from '@penstock/model';
import type { Command } from 'commander';
import { EXIT } from '../exit-codes.ts';
import { readModelSource } from '../model-source.ts';
import { workspaceOption } from '../options.ts';
import { printNote } from '../output.ts';

export function addValidateCommand(program: Command): void {
  program
    .command('validate')
    .description('report every problem of a model, sending nothing')
    .argument('<model>', 'a model file or a Bruin HTTP asset')
    .addOption(workspaceOption())
    .action(async (file: string) => {
      const { document } = await readModelSource(file);
      const { model, problems } = validateModel(document, catalog);
      if (model) {
        const [{ checkRuntimes }, { connectors }] = await Promise.all([
          import('@penstock/engine'),
          import('@penstock/connectors/node'),
        ]);
        problems.push(...locateProblems(await checkRuntimes(connectors, model), document));
      }
      for (const problem of problems) printNote(`${problem.severity}: ${describeProblem(problem)}`);
      if (!model || problems.some(({ severity }) => severity === 'error')) process.exitCode = EXIT.invalid;
      else printNote(`${file} is valid: ${plural(model.nodes.length, 'node')}, ${plural(model.pipes.length, 'pipe')}.`);
    });
}
