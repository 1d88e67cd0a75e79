import { catalog } from '@penstock/connectors';
import {
  isJsonObject,
  isPipeName,
  type JsonObject,
  type ModelDocument,
  pipeName,
  rewriteReferences,
  withNodeId,
} from '@penstock/model';
import { mapOverrides } from './environments.ts';
import { findNode, updateNode } from './nodes.ts';
import { enteringPipes, queriesPipes, reservedNames, settledPipes, updatePipe } from './pipes.ts';
import { renameSqlTable } from './sqlTables.ts';
import { withKeyRenamed } from './values.ts';

/** The query that reads a pipe as a table, if one does. */
function queryOf(document: ModelDocument, to: string): string | undefined {
  const target = findNode(document, to);
  return queriesPipes(target) && typeof target?.query === 'string' ? target.query : undefined;
}

/** Why a pipe cannot have a name, if it cannot. */
export function pipeNameRefusal(document: ModelDocument, index: number, name: string): string | undefined {
  const { to = '', name: current = '' } = settledPipes(document)[index] ?? {};
  if (reservedNames(findNode(document, to)).includes(name)) return `"${name}" is reserved. Choose another name.`;
  if (!isPipeName(name)) return 'Start with a letter or _, and use only letters, digits and _.';
  const taken = enteringPipes(document, to).some(
    (pipe) => pipe.index !== index && pipe.name.toLowerCase() === name.toLowerCase(),
  );
  if (taken) return `Another pipe named "${name}" enters ${to}.`;
  return renameSqlTable(queryOf(document, to) ?? '', current, name) === undefined
    ? `That might change what the query of ${to} gives. Write the new name into the query first.`
    : undefined;
}

/** Renames a pipe, and with it the references, steps and SQL that read it. */
export function renamePipe(document: ModelDocument, index: number, name: string): ModelDocument {
  const pipe = settledPipes(document)[index];
  const target = findNode(document, pipe?.to);
  if (!pipe || pipe.name === name) return document;
  const isDefault = name === pipeName({ from: pipe.from }, catalog.find(target));
  const renamed = updatePipe(document, index, { name: isDefault ? undefined : name });
  // Where two pipes shared the name, its readers stay with the other one.
  if (pipe.kind === 'after' || enteringPipes(renamed, pipe.to).some((other) => other.name === pipe.name))
    return renamed;
  const followed = target && catalog.find(target)?.renamePipe?.(target, pipe.name, name);
  if (followed) return updateNode(renamed, pipe.to, followed);
  if (!queriesPipes(target)) {
    return rewriteReferences(
      renamed,
      catalog,
      (read) => (read.source === pipe.name ? { ...read, source: name } : read),
      pipe.to,
    );
  }
  const query = queryOf(document, pipe.to);
  if (query === undefined) return renamed;
  const rewritten = renameSqlTable(query, pipe.name, name);
  return rewritten === undefined ? document : updateNode(renamed, pipe.to, { query: rewritten });
}

function withParamRenamed(values: JsonObject, name: string, wanted: string): JsonObject {
  if (Object.hasOwn(values, name)) return withKeyRenamed(values, name, wanted);
  const [step = ''] = name.split('.', 1);
  const inner = values[step];
  const within = (path: string) => path.slice(step.length + 1);
  return isJsonObject(inner) ? { ...values, [step]: withParamRenamed(inner, within(name), within(wanted)) } : values;
}

/** Points the references to a parameter, or to anything inside it, and the environments' values at its new name. */
export function followParam(document: ModelDocument, name: string, wanted: string): ModelDocument {
  const renamed = mapOverrides(document, 'params', (values) => withParamRenamed(values, name, wanted));
  return rewriteReferences(renamed, catalog, (read) =>
    read.source === 'params' && `${read.attribute}.`.startsWith(`${name}.`)
      ? { ...read, attribute: wanted + read.attribute.slice(name.length) }
      : read,
  );
}

export function nodeIdRefusal(document: ModelDocument, id: string, wanted: string): string | undefined {
  if (wanted === '') return 'A node needs an id.';
  if (/[{}]/.test(wanted)) return 'An id cannot hold { or }.';
  return wanted !== id && findNode(document, wanted) ? `Another node has the id "${wanted}".` : undefined;
}

/**
 * Gives a node another id, and changes no result. Into SQL an unnamed pipe is called after its source: it follows the
 * new id where the query does nothing with either name but read the table, and otherwise keeps the name that it had.
 */
export function renameNode(document: ModelDocument, id: string, wanted: string): ModelDocument {
  if (wanted === id) return document;
  let renamed = withNodeId(document, catalog, id, wanted);
  for (const [index, { from, to, name }] of (document.pipes ?? []).entries()) {
    if (from !== id || name !== undefined || !catalog.find(findNode(document, to))?.inputs.asTables) continue;
    const isPlain = renameSqlTable(queryOf(document, to) ?? '', id, wanted, { plainly: true }) !== undefined;
    if (isPlain && !pipeNameRefusal(renamed, index, wanted)) renamed = renamePipe(renamed, index, wanted);
  }
  return renamed;
}
