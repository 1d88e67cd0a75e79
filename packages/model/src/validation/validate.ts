import { Cron } from 'croner';
import { unfilledProblems } from '../credentials/unfilled.ts';
import { resolveNode } from '../defaults.ts';
import { InvalidError, messageOf } from '../errors.ts';
import { pipeName } from '../graph.ts';
import { isJsonObject, type Json, stringifyJson } from '../json.ts';
import { MODEL_VERSION, type Model, type ModelDocument, modelHeadSchema, pipeSchema, type Schedule } from '../model.ts';
import type { Catalog } from '../nodes/catalog.ts';
import type { ModelNode, NodeDefinition, NodeDocument } from '../nodes/definition.ts';
import { quoteList } from '../words.ts';
import { checkDefaults, locateProblems } from './defaults.ts';
import { checkEnvironments } from './environments.ts';
import { checkNode } from './nodes.ts';
import { checkPipes, type ReportedPipe } from './pipes.ts';
import { describeProblem, type Problem, type Report, reporter } from './problem.ts';
import { checkShape } from './shape.ts';
import { urlProblem } from './url.ts';

export interface Validation {
  problems: Problem[];
  /** Only where no problem is an error, but for a parameter that a run can still be given. */
  model?: Model;
}

/** Why a value is no model that this release can open at all. */
export function versionProblem(document: unknown): string | undefined {
  if (!isJsonObject(document) || document.penstock === undefined) {
    return `This is not a Penstock model, which is a JSON object with "penstock": ${MODEL_VERSION}.`;
  }
  if (document.penstock === MODEL_VERSION) return undefined;
  const newer = typeof document.penstock === 'number' && document.penstock > MODEL_VERSION;
  const remedy = newer ? 'Upgrade Penstock to open it.' : `Set "penstock" to the number ${MODEL_VERSION}.`;
  return `The model has format version ${stringifyJson(document.penstock)}, and this release reads version ${MODEL_VERSION}. ${remedy}`;
}

/** Finds every problem of a model at once. */
export function validateModel(document: unknown, catalog: Catalog): Validation {
  const problems: Problem[] = [];
  const report = reporter(problems, 'model');
  const unreadable = versionProblem(document);
  if (unreadable || !isJsonObject(document)) {
    report([], unreadable ?? '');
    return { problems };
  }
  const { nodes: rawNodes, pipes: rawPipes = [], ...rawHead } = document;
  const listOf = (name: string, value: Json | undefined): Json[] => {
    if (!Array.isArray(value)) report([name], 'This must be a list.');
    return Array.isArray(value) ? value : [];
  };
  const { defaults = {}, ...head } =
    checkShape(modelHeadSchema, rawHead, report) ?? modelHeadSchema.parse({ penstock: MODEL_VERSION });
  checkDefaults(defaults, catalog, report);
  const types = new Map<string, NodeDefinition | undefined>();
  const nodes = listOf('nodes', rawNodes).flatMap((raw, index) =>
    parseNode(resolveNode(document, raw as NodeDocument) as Json, index, catalog, types, problems),
  );
  const pipes = listOf('pipes', rawPipes).flatMap((raw, index) => parsePipe(raw, index, types, problems));
  const model: Model = { ...head, catalog, nodes: nodes.map(({ node }) => node), pipes: pipes.map(({ pipe }) => pipe) };

  checkPipes(pipes, types);
  for (const entry of nodes) checkNode(entry.node, model, entry.report, entry.refused);
  checkEnvironments(model, document as unknown as ModelDocument, report);
  if (model.schedule) checkSchedule(model.schedule, report);
  const badWebhook = model.onFailure && urlProblem(model.onFailure.url, model.onFailure.connection !== undefined);
  if (badWebhook) report(['onFailure', 'url'], badWebhook);
  const unfilled = unfilledProblems(model);
  const canRun =
    !problems.some(({ severity }) => severity === 'error') &&
    unfilled.every(({ path }) => path[0] === 'params' || path[0] === 'environments');
  const located = locateProblems([...problems, ...unfilled], document);
  return canRun ? { problems: located, model } : { problems: located };
}

export class InvalidModelError extends InvalidError {
  constructor(readonly problems: Problem[]) {
    super(problems.map(describeProblem).join('\n'));
  }
}

/** The model with its defaults and its warnings; or an error that lists every problem. */
export function requireValidModel(document: unknown, catalog: Catalog): { model: Model; warnings: Problem[] } {
  const { model, problems } = validateModel(document, catalog);
  if (!model) throw new InvalidModelError(problems.filter(({ severity }) => severity === 'error'));
  return { model, warnings: problems.filter(({ severity }) => severity === 'warning') };
}

function parseNode(
  raw: Json,
  index: number,
  catalog: Catalog,
  types: Map<string, NodeDefinition | undefined>,
  problems: Problem[],
): { node: ModelNode; report: Report; refused: string[] }[] {
  const { id, type } = isJsonObject(raw) ? raw : { id: undefined, type: undefined };
  const named = typeof id === 'string' && id !== '';
  const report = named ? reporter(problems, `node "${id}"`, { nodeId: id }) : reporter(problems, `nodes[${index}]`);
  if (named && types.has(id)) report(['id'], `Two nodes have the id "${id}". Give one of them another.`);
  const definition = catalog.find({ type });
  if (named) types.set(id, definition);
  if (!definition) {
    const given = type === undefined ? '' : `, not ${stringifyJson(type)}`;
    report(
      ['type'],
      `A node's type is one of ${quoteList(
        catalog.definitions.map((each) => each.type),
        catalog.definitions.length,
      )}${given}.`,
    );
    return [];
  }
  const node = checkShape(definition.schema, raw, report) as ModelNode | undefined;
  if (!node) return [];
  const kept = new Set(Object.entries(node).flatMap(([name, value]) => (value === undefined ? [] : name)));
  return [{ node, report, refused: Object.keys(raw ?? {}).filter((name) => !kept.has(name)) }];
}

function parsePipe(
  raw: Json,
  index: number,
  types: Map<string, NodeDefinition | undefined>,
  problems: Problem[],
): ReportedPipe[] {
  const owner = isJsonObject(raw) && raw.from && raw.to ? `pipe ${raw.from} → ${raw.to}` : `pipes[${index}]`;
  const report = reporter(problems, owner, { pipeIndex: index });
  const pipe = checkShape(pipeSchema, raw, report);
  return pipe ? [{ pipe: { ...pipe, name: pipeName(pipe, types.get(pipe.to)) }, report }] : [];
}

function checkSchedule({ cron, timezone }: Schedule, report: Report): void {
  try {
    new Intl.DateTimeFormat('en', { timeZone: timezone });
  } catch {
    report(['schedule', 'timezone'], `"${timezone}" is not a time zone. Use an IANA name such as Europe/Berlin.`);
  }
  // With six, the first would count seconds, and a pattern meant for noon would run every hour.
  const fields = cron.trim().split(/\s+/).length;
  if (fields > 5) {
    report(
      ['schedule', 'cron'],
      `"${cron}" has ${fields} fields. A cron pattern has five: minute, hour, day, month and weekday.`,
    );
    return;
  }
  try {
    if (!new Cron(cron).nextRun()) report(['schedule', 'cron'], `"${cron}" never comes round.`);
  } catch (error) {
    report(
      ['schedule', 'cron'],
      `"${cron}" is not a cron pattern such as "0 6 * * 1-5". ${messageOf(error).replace('CronPattern: ', '')}`,
    );
  }
}
