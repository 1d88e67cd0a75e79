import { isActive } from '@penstock/model';
import { type EnvironmentOverview, ISSUE_KINDS, type ModelOverview } from '@penstock/model/api';
import { describeIssue, summaryVerdict } from './words.ts';

const some =
  (test: (environment: EnvironmentOverview) => boolean) =>
  ({ environments }: ModelOverview): boolean =>
    environments.some(test);

export const needsSomeone = some(({ issues }) => issues.length > 0);

export const FILTERS = {
  all: { label: 'All', keeps: () => true },
  issues: { label: 'Need someone', keeps: needsSomeone },
  running: { label: 'Running', keeps: some(({ runs }) => runs.some(isActive)) },
  scheduled: { label: 'Scheduled', keeps: some(({ next }) => next !== undefined) },
} satisfies Record<string, { label: string; keeps(model: ModelOverview): boolean }>;

export type Filter = keyof typeof FILTERS;

const gravity = ({ environments }: ModelOverview): number =>
  Math.min(
    ISSUE_KINDS.length,
    ...environments.flatMap(({ issues }) => issues.map(({ kind }) => ISSUE_KINDS.indexOf(kind))),
  );

const { compare } = new Intl.Collator(undefined, { numeric: true, sensitivity: 'base' });

/** The gravest first, then by name, so that a line moves only when what it needs changes. */
export const inOrder = (models: ModelOverview[]): ModelOverview[] =>
  models
    .map((model) => ({ model, rank: gravity(model) }))
    .sort((a, b) => a.rank - b.rank || compare(a.model.name, b.model.name) || compare(a.model.key, b.model.key))
    .map(({ model }) => model);

const folded = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

const searchText = ({ name, key, description, environments }: ModelOverview): string =>
  [
    name,
    `${key}.json`,
    description,
    ...environments.flatMap(({ name, runs: [last], issues }) => [
      name,
      last && summaryVerdict(last).label,
      ...issues.flatMap((issue) => [describeIssue(issue).title, describeIssue(issue).detail]),
    ]),
  ].join(' ');

/** Those that have every word somewhere in their line, whatever its case and accents. */
export function matching(models: ModelOverview[], search: string): ModelOverview[] {
  const words = folded(search).split(/\s+/).filter(Boolean);
  if (words.length === 0) return models;
  return models.filter((model) => {
    const text = folded(searchText(model));
    return words.every((word) => text.includes(word));
  });
}
