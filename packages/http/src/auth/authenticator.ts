import type { Connection, ConnectionDefinition, Header } from '@penstock/model';
import type { Call, Hop, HopReply } from '../hop.ts';
import type { Secrets } from '../secrets/secrets.ts';
import type { Parameter, Target } from '../target.ts';
import type { SharedState } from '../types.ts';
import type { Network } from '../wire/network.ts';

export interface NamedConnection {
  name: string;
  settings: Connection;
  /** Its type, if that is not plain HTTP. */
  definition?: ConnectionDefinition;
  state: SharedState;
}

/** What an auth scheme is given beside its own settings. */
export interface AuthContext {
  connection: NamedConnection;
  base: Target;
  network: Network;
  secrets: Secrets;
}

/** What one hop is sent with. */
export interface Authorization {
  headers: readonly Header[];
  /** The URL as it was signed, where that is spelled otherwise. */
  target?: Target;
  /** Answers a 401 by setting `call.renew`. It is not called where the node's own headers replaced these. */
  onUnauthorized?(reply: HopReply): void;
  /** Told of every other reply. */
  onAccepted?(reply: HopReply): void;
}

/** An auth scheme at work for one client. It sees only the hops on the connection's origin. */
export interface Authenticator {
  /** The headers of every hop, where they never change. */
  readonly headers?: readonly Header[];
  /** A secret for the query. */
  readonly parameter?: Parameter;
  /** Called for each try of each hop, after all waits, and with the connection's plain headers already added. */
  authorize?(hop: Hop, call: Call): Authorization | Promise<Authorization>;
  close?(): Promise<void>;
}
