import { findCycle } from '../graph.ts';
import type { Pipe } from '../model.ts';
import type { NodeDefinition } from '../nodes/definition.ts';
import { isPipeName, RESERVED_SOURCES, referencesIn } from '../references.ts';
import { RUN_ATTRIBUTES } from '../run-values.ts';
import { quoteList } from '../words.ts';
import type { Report } from './problem.ts';

export interface ReportedPipe {
  pipe: Pipe;
  report: Report;
}

/** `types` has every node's id, with its definition where its type is a known one. */
export function checkPipes(pipes: ReportedPipe[], types: Map<string, NodeDefinition | undefined>): void {
  const entering = new Map<string, Pipe[]>();
  for (const { pipe, report } of pipes) {
    for (const end of ['from', 'to'] as const) {
      if (!types.has(pipe[end]))
        report([end], `There is no node "${pipe[end]}". The nodes are ${quoteList([...types.keys()])}.`);
    }
    if (pipe.kind === 'after') continue;
    const siblings = entering.get(pipe.to) ?? [];
    checkEntry(pipe, siblings, types.get(pipe.to), report);
    siblings.push(pipe);
    entering.set(pipe.to, siblings);
  }
  for (const { pipe, report } of pipes) checkMatch(pipe, entering.get(pipe.to) ?? [], types.get(pipe.to), report);

  const cycle = findCycle(pipes.map(({ pipe }) => pipe));
  const closing = cycle && pipes.find(({ pipe }) => pipe.from === cycle[0] && pipe.to === cycle[1]);
  closing?.report([], `The pipes make a cycle: ${cycle?.join(' → ')}. Remove one of them.`);
}

function checkEntry(pipe: Pipe, earlier: Pipe[], target: NodeDefinition | undefined, report: Report): void {
  const { push, lookup, asTables } = target?.inputs ?? { push: 'optional', lookup: true };
  if (push === 'none' && !lookup) {
    report(['kind'], `"${pipe.to}" takes no rows. Remove the pipe, or make its kind "after".`);
  } else if (push === 'none' && pipe.kind === 'push') {
    report(
      ['kind'],
      `"${pipe.to}" reads its source once, so no rows can drive it. Make the pipe's kind "lookup" or "after".`,
    );
  } else if (push !== 'many' && pipe.kind === 'push' && earlier.some(({ kind }) => kind === 'push')) {
    report(['kind'], `"${pipe.to}" already has a push pipe. Make this one a lookup, or join the two in a SQL node.`);
  }
  // SQL does not tell table names apart by case.
  const spelling = (name: string): string => (asTables ? name.toLowerCase() : name);
  if (RESERVED_SOURCES.includes(pipe.name)) {
    report(['name'], `The name "${pipe.name}" is reserved. Give the pipe another.`);
  } else if (!asTables && !isPipeName(pipe.name)) {
    report(['name'], `The name "${pipe.name}" must start with a letter or _, and have only letters, digits and _.`);
  } else if (earlier.some(({ name }) => spelling(name) === spelling(pipe.name))) {
    report(['name'], `Two pipes named "${pipe.name}" enter "${pipe.to}". Give one of them another name.`);
  }
}

function checkMatch(pipe: Pipe, siblings: Pipe[], target: NodeDefinition | undefined, report: Report): void {
  const conditions = Object.entries(pipe.match ?? {});
  if (conditions.length === 0) return;
  if (pipe.kind !== 'lookup' || target?.inputs.asTables) {
    report(
      ['match'],
      target?.inputs.asTables
        ? `A pipe into ${target.title} takes no match. Join the tables in the node.`
        : 'Only a lookup pipe takes a match.',
    );
    return;
  }
  const driving = siblings.find(({ kind }) => kind === 'push')?.name;
  for (const [column, template] of conditions) {
    for (const { source, attribute } of referencesIn(template)) {
      if (source === driving || source === 'params') continue;
      if (source === 'run' && Object.hasOwn(RUN_ATTRIBUTES, attribute) && !siblings.some(({ name }) => name === source))
        continue;
      const readable = driving ? `the push pipe "${driving}"` : `a push pipe, which "${pipe.to}" lacks`;
      report(
        ['match', column],
        `A match can read ${readable}, $params and $run, but not "${source}". For a literal $, write $$.`,
      );
    }
  }
}
