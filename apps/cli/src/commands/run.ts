import { type Command, Option } from 'commander';
import { environmentOption, filesOption, paramOption, repeated, workspaceOption } from '../options.ts';
import type { RunOptions } from '../run/run-file.ts';

export function addRunCommand(program: Command): void {
  program
    .command('run')
    .description('run a model')
    .argument('<model>', 'a model file or a Bruin HTTP asset')
    .option('--print <node>', "write that node's rows to stdout as JSON Lines")
    .option('--only <node>', 'run just that node and what feeds it (repeatable)', repeated)
    .addOption(environmentOption())
    .addOption(paramOption())
    .addOption(
      new Option('--dry-run', 'read, but send no rows and change nothing').conflicts(['resume', 'resend', 'run']),
    )
    .option('--full', 'start incremental loads over')
    .option('--resume', 'continue the last run, unless it was clean')
    .option('--resend', 'continue it, and send its rows in doubt again too')
    .option('--run <id>', 'continue this run instead of the last')
    .addOption(
      new Option('--restart', 'start a new run, even if that sends rows again').conflicts(['resume', 'resend', 'run']),
    )
    .addOption(filesOption())
    .addOption(workspaceOption())
    .action(async (file: string, options: RunOptions) => {
      const { runFile } = await import('../run/run-file.ts');
      await runFile(file, options);
    });
}
