import type { Channel, HttpClient, Secrets } from '@penstock/http';
import type { Column, Connection, JsonObject, Model, ModelNode, NodeReport, Pipe, RunMode } from '@penstock/model';
import type { Table } from '@penstock/tables';
import type { Lease, Snapshot, Vault } from '@penstock/workspace';
import type { RuntimeOf } from '../connectors.ts';
import type { Destinations } from '../delivery/destinations.ts';
import type { Evaluator } from '../expressions/evaluator.ts';
import type { RunMarks } from '../incremental/run-marks.ts';
import type { Collected } from '../incremental/select.ts';

/** What all nodes of one attempt at a run share. */
export interface RunContext {
  id: string;
  /** Counts the model's runs. It is 0 for a preview or dry run. */
  number: number;
  /** No later run has followed it. */
  isLast: boolean;
  /** When its first attempt started. It is the one clock for `now`, `today`, `$run` and marks. */
  startedAt: Date;
  mode: RunMode;
  workspace: string;
  /** The model's id, or else its file's path. */
  identity: string;
  snapshot: Snapshot;
  model: Model;
  /** The nodes that do not run: they were not asked for, or it was clear from the start that they cannot. */
  leftOut: Set<string>;
  runtimeOf: RuntimeOf;
  params: JsonObject;
  folder: string;
  filesDir: string;
  lease: Lease;
  vault: Vault;
  secrets: Secrets;
  evaluator: Evaluator;
  marks: RunMarks;
  destinations: Destinations;
  /** This attempt was asked to resend. */
  resends: boolean;
  /** Start nothing new. A request that may take effect is still heard out, so that its rows are not left in doubt. */
  stop: AbortSignal;
  /** Drop everything. */
  abort: AbortSignal;
  open(connection: string | undefined): Promise<{ client: HttpClient; connection?: Connection }>;
  /** Puts the report on the disk now, rather than at the next beat. */
  saveReport(): Promise<void>;
}

/** A table that enters a node. */
export interface Input extends Built {
  pipe: Pipe;
}

export interface Built {
  table: Table;
  /** Another text whenever the table was built anew. */
  hash: string;
}

export interface NodeContext<Node extends ModelNode = ModelNode> {
  node: Node;
  run: RunContext;
  /** The push and lookup pipes. */
  inputs: Input[];
  driving: Input | undefined;
  /** Kept from one attempt to the next: the journal, replies and request log. */
  folder: string;
  /** Where to build the node's table. */
  tableDir: string;
  /** What the readers and writers of tables need. */
  io: { scratchDir: string; signal: AbortSignal; warn(message: string): void; knownColumns?: Column[] };
  /** The runner keeps this up to date; it is what progress shows. */
  report: NodeReport;
  /** How many rows a preview wants. */
  rowLimit: number;
  /** It runs a second time, for a destination that lacks other rows, and tells what it did with them before. */
  recalls: boolean;
  /** It may deliver nothing. */
  isHeldBack: boolean;
  /** Stands between the node and the wire to keep or supply replies. It is shown every held request too. */
  intercept?(channel: Channel): Channel;
}

export interface NodeOutput {
  /** Left out where the node was skipped, and then the report says why. */
  table?: Table;
  /** Of an incremental source: what each destination lacks, and where its marks go once it has that. */
  marks?: Collected | undefined;
  gaps?: Gaps | undefined;
  /** Stands for the source's content, where that can be told, so that previews below it can be reused. */
  source?: string;
}

/** What a collector's own failures left out of its table. */
export interface Gaps {
  /** The driving rows whose requests failed, from 0. */
  drivingRows: number[];
  /** One of them had given some rows first. */
  partly: boolean;
}

export type NodeRunner<Node extends ModelNode> = (context: NodeContext<Node>) => Promise<NodeOutput>;
