import type { ConnectionDocument } from '@penstock/model';
import { InvalidError, quoteList } from '@penstock/model';
import * as z from 'zod';
import type { CollectorDocument } from '../http/settings/nodes.ts';
import { harmless, lacking, offFlag, readShape, readYaml } from './bruin-yaml.ts';

const FILE = '.bruin.yml';
const OPTIONS_MARK = '#ingestr:';
const SECONDS: Record<string, number> = { h: 3600, m: 60, s: 1, ms: 0.001 };

const environmentSchema = z.object({
  schema_prefix: z.string().optional(),
  connections: z.record(z.string(), z.array(z.looseObject({ name: z.string() })).optional()).default({}),
});

const projectSchema = z.object({
  default_environment: z.string().default('default'),
  environments: z.record(z.string(), z.unknown()),
});

const common = { name: z.string(), max_concurrent_assets: harmless };
const httpSchema = z.strictObject({
  ...common,
  url: z.string().regex(/^https?:\/\//i, 'must start with http:// or https://'),
});
const postgresSchema = z.strictObject({
  ...common,
  username: z.string(),
  password: z.string().default(''),
  host: z.string(),
  port: z.string().regex(/^\d+$/, 'must be a number').default('5432'),
  database: z.string(),
  schema: z.string().optional(),
  ssl_mode: z.string().optional(),
  pool_max_conns: harmless,
  read_only: offFlag,
});

export type Variables = Record<string, string | undefined>;

export interface BruinSource {
  connection: ConnectionDocument;
  settings: Pick<CollectorDocument, 'retries' | 'timeoutSeconds'>;
}

/** The connections of a .bruin.yml's default environment. Only those that are asked for are checked. */
export class BruinProject {
  private readonly environment: string;
  private readonly connections: z.output<typeof environmentSchema>['connections'];

  constructor(
    text: string,
    private readonly variables: Variables,
  ) {
    const { default_environment: name, environments } = readShape(projectSchema, readYaml(text, FILE), FILE);
    if (!Object.hasOwn(environments, name)) {
      throw new InvalidError(
        `${FILE} has no environment "${name}". Set default_environment to one of ${quoteList(Object.keys(environments))}.`,
      );
    }
    const environment = readShape(environmentSchema, environments[name], `Environment "${name}" of ${FILE}`);
    if (environment.schema_prefix) throw lacking(FILE, ['schema_prefix']);
    this.environment = name;
    this.connections = environment.connections;
  }

  namesOf(type: string): string[] {
    return this.connections[type]?.map(({ name }) => name) ?? [];
  }

  source(name: string): BruinSource {
    const { url } = this.find('http', name, httpSchema);
    const [address = '', options] = url.split(OPTIONS_MARK);
    return withOptions(address, new URLSearchParams(options), name);
  }

  destination(name: string): { connection: ConnectionDocument; schema: string | undefined } {
    const { username, password, host, port, database, schema, ssl_mode } = this.find('postgres', name, postgresSchema);
    const user = [username, ...(password ? [password] : [])].map(encodeURIComponent).join(':');
    const server = host.includes(':') ? `[${host.replace(/^\[|\]$/g, '')}]` : encodeURIComponent(host);
    const query = ssl_mode ? `?sslmode=${encodeURIComponent(ssl_mode)}` : '';
    return { connection: { url: `postgres://${user}@${server}:${port}/${encodeURI(database)}${query}` }, schema };
  }

  private find<Shape>(type: string, name: string, schema: z.ZodType<Shape>): Shape {
    const found = this.connections[type]?.find((connection) => connection.name === name);
    if (!found) {
      const other = Object.keys(this.connections).find((kind) => this.namesOf(kind).includes(name));
      throw new InvalidError(
        other
          ? `Connection "${name}" is of type ${other}. Penstock runs assets from an http connection into a postgres one.`
          : `${FILE} has no ${type} connection "${name}" in environment "${this.environment}" (it has: ${quoteList(this.namesOf(type))}).`,
      );
    }
    const place = `Connection "${name}" in ${FILE}`;
    const fields = Object.entries(found).map(([key, value]) => [
      key,
      typeof value === 'string' ? this.expand(value, place) : value,
    ]);
    return readShape(schema, Object.fromEntries(fields), place);
  }

  private expand(text: string, place: string): string {
    return text.replace(/\$\{(\w+)\}/g, (_, variable: string) => {
      const value = this.variables[variable];
      if (typeof value !== 'string')
        throw new InvalidError(`${place} reads the environment variable ${variable}, which is not set.`);
      return value;
    });
  }
}

/** ingestr takes a source's credentials and settings in the URL's fragment. */
function withOptions(url: string, options: URLSearchParams, name: string): BruinSource {
  const connection: ConnectionDocument = { url };
  const settings: BruinSource['settings'] = {};
  const unknown: string[] = [];
  for (const [option, value] of options) {
    if (option.startsWith('header.')) {
      connection.headers = [...(connection.headers ?? []), { name: option.slice('header.'.length), value }];
    } else if (option === 'bearer_token') {
      connection.auth = { type: 'bearer', token: value };
    } else if (option === 'basic_user' || option === 'basic_password') {
      connection.auth = {
        type: 'basic',
        username: options.get('basic_user') ?? '',
        password: options.get('basic_password') ?? '',
      };
    } else if (option === 'retries' && /^\d+$/.test(value)) {
      settings.retries = Number(value);
    } else if (option === 'read_timeout' && secondsOf(value) > 0) {
      settings.timeoutSeconds = secondsOf(value);
    } else {
      unknown.push(['retries', 'read_timeout'].includes(option) ? `${option}=${value}` : option);
    }
  }
  if (unknown.length > 0) throw lacking(`The URL of connection "${name}"`, unknown);
  return { connection, settings };
}

/** A duration such as 1m30s. */
const secondsOf = (duration: string): number =>
  [...duration.matchAll(/([\d.]+)([a-z]*)/g)].reduce(
    (sum, [, count, unit = '']) => sum + Number(count) * (SECONDS[unit] ?? NaN),
    0,
  );
