import { catalog } from '@penstock/connectors';
import { modelJsonSchema, stringifyJson } from '@penstock/model';
import type { Command } from 'commander';
import { workspaceOption } from '../options.ts';
import { printOut } from '../output.ts';

export function addSchemaCommand(program: Command): void {
  program
    .command('schema')
    .description("print the model format's JSON Schema, for text editors")
    .addOption(workspaceOption().hideHelp())
    .action(() => printOut(`${stringifyJson(modelJsonSchema(catalog), 2)}\n`));
}
