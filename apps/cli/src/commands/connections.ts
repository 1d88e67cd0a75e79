import { text } from 'node:stream/consumers';
import { connectionVariable, InvalidError, PenstockError } from '@penstock/model';
import type { Command } from 'commander';
import { workspaceOption } from '../options.ts';
import { printOut } from '../output.ts';

interface Options {
  workspace: string;
}

async function openStore({ workspace }: Options) {
  const { ConnectionStore } = await import('@penstock/workspace');
  const { catalog } = await import('@penstock/connectors');
  return new ConnectionStore(workspace, catalog);
}

async function list(options: Options & { json?: boolean }): Promise<void> {
  const connections = await (await openStore(options)).list();
  if (options.json) return printOut(`${JSON.stringify(connections, null, 2)}\n`);
  if (connections.length === 0)
    return console.error('There are no connections. Add one with "penstock connections set NAME".');
  const width = Math.max(...connections.map(({ name }) => name.length));
  const lines = connections.map(({ name, source, kind, authType, url, problem }) =>
    [name.padEnd(width), source.padEnd(11), (authType ?? kind).padEnd(8), problem?.replaceAll('\n', ' ') ?? url].join(
      '  ',
    ),
  );
  await printOut(`${lines.join('\n')}\n`);
}

async function set(name: string, options: Options): Promise<void> {
  const { connectionFromText } = await import('@penstock/workspace');
  if (process.stdin.isTTY) console.error('Type or paste a URL or JSON, then press Ctrl-D on a new line.');
  const given = await text(process.stdin);
  if (given.trim() === '')
    throw new InvalidError(`Give the URL or JSON on stdin: penstock connections set ${name} < file.json`);
  const store = await openStore(options);
  await store.save(name, connectionFromText(given, `Connection "${name}"`, store.catalog));
  console.error(`Saved connection "${name}".`);
  const variable = connectionVariable(name);
  if (process.env[variable]) console.error(`${variable} is set, and is used in its place for as long as it is.`);
}

async function test(name: string, { workspace }: Options): Promise<void> {
  const { testConnection } = await import('@penstock/connectors/node');
  const { ok, message } = await testConnection(workspace, name);
  if (!ok) throw new PenstockError(message);
  await printOut(`${message}\n`);
}

async function remove(name: string, options: Options): Promise<void> {
  if (await (await openStore(options)).remove(name)) return console.error(`Removed connection "${name}".`);
  throw new PenstockError(
    `No connection "${name}" is saved in ${options.workspace}. One that a variable gives goes when that is unset.`,
  );
}

export function addConnectionsCommand(program: Command): void {
  const connections = program.command('connections').description('list, set, test and remove connections');
  const add = (usage: string, description: string, isDefault = false): Command =>
    connections.command(usage, { isDefault }).description(description).addOption(workspaceOption());
  add('list', 'list the connections, without their secrets', true).option('--json', 'print them as JSON').action(list);
  add('set <name>', 'save a connection, read from stdin as a URL or JSON').action(set);
  add('test <name>', 'sign in and ask for the base URL, or ping the database').action(test);
  add('remove <name>', 'remove a saved connection and its tokens').action(remove);
}
