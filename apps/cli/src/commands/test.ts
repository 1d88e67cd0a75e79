import type { Command } from 'commander';
import { workspaceOption } from '../options.ts';

export function addTestCommand(program: Command): void {
  program
    .command('test')
    .description('run each model against its recording, with no network')
    .argument('<models...>', 'model files or Bruin HTTP assets')
    .option('--update', 'accept the new results; nothing is fetched')
    .addOption(workspaceOption().hideHelp())
    .action(async (files: string[], { update }: { update?: boolean }) => {
      const { testFiles } = await import('../recording/test-files.ts');
      await testFiles(files, update);
    });
}
