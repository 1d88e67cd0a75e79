import * as z from 'zod';
import type { Model } from '../model.ts';
import type { Report } from '../validation/problem.ts';
import { commonFields, field } from './fields.ts';
import type { Incremental } from './incremental.ts';
import type { WindowSettings } from './window.ts';

export type NodeRole = 'source' | 'transform' | 'destination';

/** The pictures that the editor has for a node. */
export type IconName =
  | 'download'
  | 'radar'
  | 'send'
  | 'table'
  | 'function'
  | 'steps'
  | 'file-in'
  | 'file-out'
  | 'database-in'
  | 'database-out';

type Common = z.output<z.ZodObject<typeof commonFields>> & { type: string };

/** A node with its defaults filled in. These settings mean the same in every type that has them. */
export type ModelNode = Common & {
  connection?: string | undefined;
  key?: string[] | undefined;
  incremental?: Incremental | undefined;
  window?: WindowSettings | undefined;
};

/** A node as it is written in a model file. In a draft, any setting may be missing or of the wrong shape. */
export type NodeDocument = Common & { [setting: string]: unknown };

/** Which pipes may enter, beside those that only order. */
export interface Inputs {
  push: 'none' | 'optional' | 'required' | 'many';
  lookup: boolean;
  /** Each is a whole table, called after its source, and no reference reads it. */
  asTables?: boolean;
}

/** What a node does to the place that its rows go to. */
export interface Write {
  /** The place, as the model spells it. */
  target: string;
  /** Only `append` doubles rows when it is repeated. A `sync` compares them with what it has delivered. */
  effect: 'append' | 'replace' | 'replace-keys' | 'upsert' | 'sync';
  /** The columns by which a row takes the place of another. */
  key?: string[];
  /** It deletes the keys that its input lacks. */
  removesMissing?: boolean;
  /** A target that holds just the new rows of an incremental source is a use of this node, and no slip. */
  takesNewRowsAlone?: boolean;
}

/** What the engine must know of a node that makes other rows of its inputs. */
export interface Computation {
  /** Changes when the rows that it makes of the same input may. */
  recipe: string;
  /** It makes other rows each time, as with the clock or chance. */
  isVolatile: boolean;
  /** One of its rows may sum up several. */
  aggregates: boolean;
}

/** A name that references read without a pipe, such as `$page`. A pipe of that name comes first. */
export interface OwnSource {
  source: string;
  /** What the editor offers, and how it explains that. */
  attribute: string;
  detail: string;
  /** It has no attribute but those that are offered. */
  isOnlyAttribute?: boolean;
  /** The one setting that may read it. */
  within?: string;
  /** False while the node's settings give it no value. */
  isSet: boolean;
  /** For a reference that gets no value from it. */
  remedy?: string;
}

/** A way to begin a node, which the palette offers in place of its type. */
export interface Preset {
  title: string;
  description: string;
  starter: { id: string; [setting: string]: unknown };
}

/** All that the model, the engine and the editor know about a type of node. It runs in the browser too. */
export interface NodeDefinition<Node extends ModelNode = ModelNode> {
  type: string;
  title: string;
  description: string;
  role: NodeRole;
  icon: IconName;
  /** Validation, the editor's form, the JSON Schema and the node reference all derive from it. */
  schema: z.ZodObject;
  /** What a new node starts as. A setting that only the user can know stays missing, and shows as a problem. */
  starter: { id: string; [setting: string]: unknown };
  presets?: Preset[];
  inputs: Inputs;
  /** Where a source's rows come from, unless they are in the model. Files are read again on every resume. */
  reads?: 'server' | 'files';
  /** It may give up waiting, and is then skipped. */
  waits?: boolean;
  /** What it is set to do, in a few words for its card. */
  summary(node: NodeDocument): string | undefined;
  /** Of a node whose settings name its pipes: the settings that change when one gets another name. */
  renamePipe?(node: NodeDocument, from: string, to: string): object;
  ownSources?(node: NodeDocument): OwnSource[];
  /** What the schema cannot say: the settings that rule each other out. */
  check?(node: Node, model: Model, report: Report): void;
  /** Of a node that makes requests. Its table is made of the replies. */
  requests?(node: Node): { isReadOnly: boolean };
  /** Of a destination, and of a source whose requests may change something. */
  writes?(node: Node): Write | undefined;
  computes?(node: Node): Computation;
  /** The column of the input that reaches its table unchanged under this name. By default each keeps its name. */
  inputColumn?(node: Node, column: string): string | undefined;
}

/** A valid node of one type. */
export type NodeOf<Type extends string, Fields extends z.ZodRawShape> = Common & { type: Type } & z.output<
    z.ZodObject<Fields>
  >;
/** A node of one type as it is written. */
export type DocumentOf<Type extends string, Fields extends z.ZodRawShape> = Common & { type: Type } & z.input<
    z.ZodObject<Fields>
  >;

export function defineNode<const Type extends string, Fields extends z.ZodRawShape>({
  fields,
  ...definition
}: Omit<NodeDefinition<NoInfer<NodeOf<Type, Fields>>>, 'type' | 'schema'> & {
  type: Type;
  fields: Fields;
}): NodeDefinition {
  const schema = z.strictObject({ type: z.literal(definition.type), ...commonFields, ...fields });
  return { ...definition, schema: field(schema, definition.title, definition.description) };
}

/** Whether it sends rows in requests, each of which the receiver may refuse. */
export const sendsRows = (definition: NodeDefinition | undefined): boolean =>
  definition?.role === 'destination' && definition.requests !== undefined;

/** Whether it writes all of its rows or none, and gives them on as they came. */
export const storesRows = (definition: NodeDefinition | undefined): boolean =>
  definition?.role === 'destination' && definition.requests === undefined;

export const hasSetting = (definition: NodeDefinition | undefined, name: string): boolean =>
  Object.hasOwn(definition?.schema.shape ?? {}, name);
