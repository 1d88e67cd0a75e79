import * as z from 'zod';
import type { Catalog } from './nodes/catalog.ts';
import type { ModelNode, NodeDocument } from './nodes/definition.ts';
import { field, jsonObject, jsonValue, text } from './nodes/fields.ts';

export const MODEL_VERSION = 1;

export const pipeSchema = z.strictObject({
  from: field(text, 'From', 'The id of the node whose table it carries.'),
  to: field(text, 'To', 'The id of the node that it enters.'),
  kind: field(
    z.enum(['push', 'lookup', 'after']).default('push'),
    'Kind',
    'push drives the node with its rows, lookup supplies values to references, after only orders.',
  ),
  name: field(
    text.optional(),
    'Name',
    'What references call it: "in" by default, or its source\'s id if it enters a SQL or Shape node.',
  ),
  match: field(
    z.record(z.string(), z.string()).optional(),
    'Match',
    'Keeps the lookup rows whose column equals a value of the driving row.',
  ),
  description: field(z.string().optional(), 'Description', 'Notes for whoever reads the model.', {
    widget: 'multiline',
  }),
});

export const scheduleSchema = z.strictObject({
  cron: field(text, 'Cron', 'Minute, hour, day, month and weekday.', { placeholder: '0 6 * * 1-5' }),
  timezone: field(text.default('UTC'), 'Time zone', 'An IANA name.', { placeholder: 'Europe/Berlin' }),
  enabled: field(z.boolean().default(true), 'On', 'The server runs the model while this is on.'),
  environment: field(text.optional(), 'Environment', 'The environment that its runs use.'),
});

const environmentSchema = z.strictObject({
  params: field(z.record(z.string(), jsonValue).default({}), 'Parameters', "Values in place of the model's own."),
  connections: field(
    z.record(z.string(), text).default({}),
    'Connections',
    'From a connection that the model names to the one to use.',
  ),
  progress: field(
    z.string().optional(),
    'Progress',
    'The name that its runs and marks are kept under, if not its own. Empty for those without an environment.',
  ),
});

const failureWebhookSchema = z.strictObject({
  url: field(z.string().default(''), 'URL', 'An http or https URL; with a connection, a path under its base URL.'),
  connection: field(text.optional(), 'Connection', 'Keeps a secret URL or token out of the model.', {
    widget: 'connection',
    connectionType: 'http',
  }),
});

/** All of a model but its nodes and pipes, which are checked one by one. */
export const modelHeadSchema = z.strictObject({
  $schema: field(z.string().optional(), 'Schema', 'Where a text editor finds the JSON Schema.', { widget: 'hidden' }),
  penstock: field(z.literal(MODEL_VERSION), 'Format version', 'The version of the model format.', { widget: 'hidden' }),
  id: field(text.max(200).optional(), 'Id', "Ties runs and marks to the model. Without it, the file's path does."),
  name: field(z.string().default('Untitled'), 'Name', 'Shown in the editor and in reports.'),
  description: field(z.string().optional(), 'Description', 'Notes for whoever reads the model.', {
    widget: 'multiline',
  }),
  params: field(
    z.record(z.string(), jsonValue).default({}),
    'Parameters',
    'Values for $params.name, with their defaults.',
  ),
  defaults: field(
    z.record(z.string(), jsonObject).optional(),
    'Defaults',
    "For each node type, the settings that its nodes share. A node's own setting wins.",
    { widget: 'hidden' },
  ),
  environments: field(
    z.record(text, environmentSchema).optional(),
    'Environments',
    'Named sets of parameters and connections, such as dev and prod. Each keeps its own progress.',
    { widget: 'hidden' },
  ),
  onNodeError: field(
    z.enum(['fail', 'continue']).default('fail'),
    'When a node fails',
    '"fail" stops the whole run. "continue" stops only what depends on that node.',
  ),
  schedule: field(scheduleSchema.optional(), 'Schedule', 'When the server runs the model.'),
  onFailure: field(
    failureWebhookSchema.optional(),
    'Failure webhook',
    'Gets a POST when a run fails or ends incomplete.',
  ),
});

export type Schedule = z.output<typeof scheduleSchema>;
export type PipeDocument = z.input<typeof pipeSchema>;
/** A pipe with its kind and name settled. */
export type Pipe = z.output<typeof pipeSchema> & { name: string };

/** A model as it is written in its file. In the editor it may be a draft that is not valid yet. */
export type ModelDocument = z.input<typeof modelHeadSchema> & { nodes: NodeDocument[]; pipes?: PipeDocument[] };
/** A valid model with every default filled in, and the catalog that says what its nodes are. */
export type Model = z.output<typeof modelHeadSchema> & { nodes: ModelNode[]; pipes: Pipe[]; catalog: Catalog };

/** The JSON Schema of a spec, with the hints that forms are made from. */
export const jsonSchemaOf = (schema: z.ZodType) => z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
