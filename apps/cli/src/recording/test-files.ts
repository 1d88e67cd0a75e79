import { connectors } from '@penstock/connectors/node';
import { recordingFolder, testModel } from '@penstock/engine';
import {
  type Difference,
  explain,
  formatCount,
  InvalidError,
  type Json,
  plural,
  shorten,
  stringifyJson,
  type TestResult,
} from '@penstock/model';
import { EXIT } from '../exit-codes.ts';
import { readModelSource } from '../model-source.ts';
import { printNote } from '../output.ts';
import { untilSignalled } from '../run/signals.ts';

const SHOWN = 10;

const shown = (value: Json | undefined): string => shorten(stringifyJson(value), 160);

function placeOf({ part, row = 0, column }: Difference): string {
  const within = (what: string): string => (column === undefined ? '' : `, ${what}${column}`);
  return {
    node: 'the node',
    columns: column === undefined ? 'the order of columns' : `column ${column}`,
    rows: `row ${formatCount(row + 1)}${within('column ')}`,
    requests: `request ${formatCount(row + 1)}${within('')}`,
    write: `the ${column} of its write`,
  }[part];
}

function describe(difference: Difference): string {
  const { kind, expected, actual } = difference;
  const change = {
    changed: `${shown(expected)} → ${shown(actual)}`,
    added: `new: ${shown(actual)}`,
    removed: `gone: ${shown(expected)}`,
  }[kind];
  return `${placeOf(difference)}: ${change}`;
}

function tell(file: string, { status, nodes }: TestResult): void {
  const count = plural(
    nodes.reduce((sum, { total }) => sum + total, 0),
    'difference',
  );
  const outcome = {
    passed: 'passed',
    failed: 'failed',
    updated: `${count} accepted`,
    different: `${count} (recorded → now). If they are right, accept them with --update`,
  }[status];
  printNote(`${file}: ${outcome}.`);
  for (const { id, error, skipped, total, differences } of nodes) {
    if (error) printNote(`  ${id}: error: ${error}`);
    if (skipped && total === 0) printNote(`  ${id}: not tested, as ${skipped}`);
    for (const difference of differences.slice(0, SHOWN)) printNote(`  ${id}: ${describe(difference)}`);
    if (total > SHOWN) printNote(`  ${id}: and ${formatCount(total - SHOWN)} more`);
  }
}

async function testFile(file: string, update: boolean | undefined, signal: AbortSignal): Promise<number> {
  try {
    const { document } = await readModelSource(file);
    const result = await testModel(connectors, { document, folder: recordingFolder(file), update, signal });
    tell(file, result);
    return result.status === 'passed' || result.status === 'updated' ? EXIT.done : EXIT.failed;
  } catch (error) {
    for (const line of explain(error).split('\n'))
      printNote(`error: ${line.startsWith(`${file}: `) ? '' : `${file}: `}${line}`);
    return error instanceof InvalidError ? EXIT.invalid : EXIT.failed;
  }
}

export const testFiles = (files: string[], update: boolean | undefined): Promise<void> =>
  untilSignalled(async (signal) => {
    const codes: number[] = [];
    for (const file of files) codes.push(signal.aborted ? EXIT.failed : await testFile(file, update, signal));
    const passed = codes.filter((code) => code === EXIT.done).length;
    if (files.length > 1) printNote(`${passed} of ${plural(files.length, 'model')} passed.`);
    process.exitCode = Math.max(...codes);
  });
