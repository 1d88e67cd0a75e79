import { explain, InvalidError, VERSION } from '@penstock/model';
import { Command, CommanderError } from 'commander';
import { addConnectionsCommand } from './commands/connections.ts';
import { addDetectCommand } from './commands/detect.ts';
import { addRecordCommand } from './commands/record.ts';
import { addRunCommand } from './commands/run.ts';
import { addRunsCommand } from './commands/runs.ts';
import { addSchemaCommand } from './commands/schema.ts';
import { addServeCommand } from './commands/serve.ts';
import { addTestCommand } from './commands/test.ts';
import { addValidateCommand } from './commands/validate.ts';
import { addWorkerCommand } from './commands/worker.ts';
import { EXIT } from './exit-codes.ts';
import { printNote } from './output.ts';

const program = new Command('penstock')
  .description('Design and run HTTP data pipelines: every row once, with every value as it was sent.')
  .version(VERSION, '-v, --version', 'print the version')
  .helpOption('-h, --help', 'print this help')
  .helpCommand('help [command]', "print a command's help")
  .showHelpAfterError('Add --help for the usage.')
  .exitOverride()
  .addHelpText(
    'after',
    `
Examples:
  penstock serve
  penstock detect https://api.example.com/orders > orders.json
  penstock run orders.json --print source

Exit codes:
  0  done
  1  the run or test failed
  2  the model or command is invalid; nothing was sent
  3  done, but a branch failed, a table is incomplete, or rows failed, are in doubt or fail a check`,
  );

addServeCommand(program);
addDetectCommand(program);
addRunCommand(program);
addValidateCommand(program);
addRecordCommand(program);
addTestCommand(program);
addRunsCommand(program);
addConnectionsCommand(program);
addSchemaCommand(program);
addWorkerCommand(program);

// A write that fails tells its own caller.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.invalid;
    return;
  }
  for (const line of explain(error).split('\n')) printNote(`error: ${line}`);
  process.exitCode = error instanceof InvalidError ? EXIT.invalid : EXIT.failed;
});
