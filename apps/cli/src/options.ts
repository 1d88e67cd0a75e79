import path from 'node:path';
import { Option } from 'commander';

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const paramOption = (): Option =>
  new Option('--param <name=value>', 'set a parameter that the model declares (repeatable)').argParser(repeated);

export const environmentOption = (): Option =>
  new Option('--env <name>', "use that environment's parameters, connections and progress");

export const filesOption = (): Option =>
  new Option('--files <dir>', 'the folder that file paths are in')
    .default(process.cwd(), 'the current folder')
    .argParser((dir) => path.resolve(dir));

export function workspaceOption(): Option {
  const folder = process.env.PENSTOCK_WORKSPACE || 'penstock-workspace';
  return new Option('--workspace <dir>', 'where models, connections, runs and marks are kept')
    .default(path.resolve(folder), '$PENSTOCK_WORKSPACE, or ./penstock-workspace')
    .argParser((dir) => path.resolve(dir));
}
