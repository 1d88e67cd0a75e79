import type { Command } from 'commander';
import { environmentOption, filesOption, paramOption, workspaceOption } from '../options.ts';
import type { RecordOptions } from '../recording/record-file.ts';

export function addRecordCommand(program: Command): void {
  program
    .command('record')
    .description('save a dry run beside the model, for "penstock test"')
    .argument('<model>', 'a model file or a Bruin HTTP asset')
    .addOption(environmentOption())
    .addOption(paramOption())
    .addOption(filesOption())
    .addOption(workspaceOption())
    .action(async (file: string, options: RecordOptions) => {
      const { recordFile } = await import('../recording/record-file.ts');
      await recordFile(file, options);
    });
}
