import { catalog } from '@penstock/connectors';
import { describeProblem, InvalidError, locateProblems, plural, validateModel } from '@penstock/model';
import type { Command } from 'commander';
import { EXIT } from '../exit-codes.ts';
import { readModelSource } from '../model-source.ts';
import { workspaceOption } from '../options.ts';
import { printNote } from '../output.ts';

/** Tells the problems of one model, each after `prefix`, and gives whether it is valid. */
async function validateFile(file: string, prefix: string): Promise<boolean> {
  const { document } = await readModelSource(file);
  const { model, problems } = validateModel(document, catalog);
  if (model) {
    const [{ checkRuntimes }, { connectors }] = await Promise.all([
      import('@penstock/engine'),
      import('@penstock/connectors/node'),
    ]);
    problems.push(...locateProblems(await checkRuntimes(connectors, model), document));
  }
  for (const problem of problems) printNote(`${problem.severity}: ${prefix}${describeProblem(problem)}`);
  if (!model || problems.some(({ severity }) => severity === 'error')) return false;
  printNote(`${file} is valid: ${plural(model.nodes.length, 'node')}, ${plural(model.pipes.length, 'pipe')}.`);
  return true;
}

export function addValidateCommand(program: Command): void {
  program
    .command('validate')
    .description('report every problem of each model, sending nothing')
    .argument('<models...>', 'model files or Bruin HTTP assets')
    .addOption(workspaceOption())
    .action(async (files: string[]) => {
      for (const file of files) {
        const isValid = await validateFile(file, files.length > 1 ? `${file}: ` : '').catch((error: unknown) => {
          if (!(error instanceof InvalidError)) throw error;
          printNote(`error: ${error.message}`);
          return false;
        });
        if (!isValid) process.exitCode = EXIT.invalid;
      }
    });
}
