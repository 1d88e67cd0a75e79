// Edits of steps as they are written, by which the other steps keep their meaning.
import { canonicalJson, isJsonObject } from '@penstock/model';
import { isAmong, sameName } from './step.ts';
import { columnsRead, definitionOf, isOn, parseStep, type Step, type StepKind } from './steps.ts';

/** A step as it is written. While it is being made, any setting may be missing. */
export type StepDraft = { step: StepKind; enabled?: boolean | undefined; [setting: string]: unknown };

/** From a column's former name to its new one. */
type Renames = Map<string, string>;

/** Changes a complete step, and writes none of its defaults out. */
function changed(draft: StepDraft, change: (step: Step) => Step): StepDraft {
  const step = parseStep(draft);
  if (!step) return draft;
  const before = new Map(Object.entries(step));
  const changes = Object.entries(change(step)).filter(
    ([name, value]) => canonicalJson(value) !== canonicalJson(before.get(name)),
  );
  const entries = Object.entries({ ...draft, ...Object.fromEntries(changes) });
  return changes.length > 0
    ? (Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as StepDraft)
    : draft;
}

export function withPipeRenamed(draft: unknown, from: string, to: string): unknown {
  if (!isJsonObject(draft)) return draft;
  if (!parseStep(draft)) return draft.pipe === from ? { ...draft, pipe: to } : draft;
  return changed(
    draft as StepDraft,
    (step) => definitionOf(step).mapPipes?.(step, (pipe) => (pipe === from ? to : pipe)) ?? step,
  );
}

const lookUp = (renames: Renames, name: string): string =>
  renames.get(name) ?? [...renames].find(([old]) => sameName(old, name))?.[1] ?? name;

/**
 * The steps, reading columns under their new names for as long as those columns last. `columns` are the names that
 * come in: what a flatten makes of a renamed column is renamed too, but no column that merely starts alike.
 */
export function followRenames(drafts: StepDraft[], given: Renames, columns: string[] = []): StepDraft[] {
  const renames = new Map([...given].filter(([old, name]) => old !== name));
  const stems: Renames = new Map();
  const own = [...columns];
  const follow = (name: string): string => {
    const stem = isAmong(own, name) ? undefined : [...stems].find(([old]) => name.startsWith(`${old}_`));
    return stem ? stem[1] + name.slice(stem[0].length) : lookUp(renames, name);
  };
  return drafts.map((draft) =>
    changed(draft, (step) => {
      const { mapColumns, nameAfter, gives } = definitionOf(step);
      const mapped = mapColumns(step, follow);
      // A formula under the name of a column replaces that column.
      const followed = mapped.step === 'compute' ? { ...mapped, column: lookUp(renames, mapped.column) } : mapped;
      if (!isOn(step)) return followed;
      if (step.step === 'flatten' && follow(step.column) !== step.column) stems.set(step.column, follow(step.column));
      own.push(...(gives?.(step) ?? []).filter((name) => !isAmong(columnsRead(step), name)));
      for (const old of renames.keys()) if (nameAfter && nameAfter(step, old) !== old) renames.delete(old);
      return followed;
    }),
  );
}

/** What a step calls the columns that it renames. */
function renamesOf(draft: StepDraft | undefined): Renames {
  const step = parseStep(draft);
  return new Map(step?.step === 'rename' && isOn(step) ? Object.entries(step.columns) : []);
}

/** The names that a step gives to columns of its own making. */
function namesMade(draft: StepDraft | undefined): string[] {
  const step = parseStep(draft);
  if (!step || step.step === 'rename') return [];
  const { gives, nameAfter } = definitionOf(step);
  return (gives?.(step) ?? []).filter((name) => nameAfter !== undefined || !isAmong(columnsRead(step), name));
}

/** Puts one step in the place of another; either may be none. The steps after it follow the names that this changes. */
export function spliceStep(
  drafts: StepDraft[],
  place: number,
  removes: boolean,
  added?: StepDraft,
  columns: string[] = [],
): StepDraft[] {
  const old = removes ? drafts[place] : undefined;
  const [before, after] = [renamesOf(old), renamesOf(added)];
  const renames: Renames = new Map(
    [...before.keys(), ...after.keys()].map((name) => [before.get(name) ?? name, after.get(name) ?? name]),
  );
  const [made, makes] = [namesMade(old), namesMade(added)];
  if (made.length === makes.length)
    for (const [at, name] of made.entries()) if (!makes.includes(name)) renames.set(name, makes[at] ?? name);
  const later = followRenames(drafts.slice(place + Number(removes)), renames, columns);
  return [...drafts.slice(0, place), ...(added ? [added] : []), ...later];
}

const reading = (draft: StepDraft, renames: Renames): StepDraft => followRenames([draft], renames)[0] ?? draft;

/** Moves a step. Where it passes a renaming, or is one, each step still means the same columns. */
export function moveStep(drafts: StepDraft[], from: number, to: number): StepDraft[] {
  const place = from < to ? from : from - 1;
  const [first, second] = [drafts[place], drafts[place + 1]];
  if (from === to || !first || !second) return drafts;
  const raised = reading(second, new Map([...renamesOf(first)].map(([old, name]) => [name, old])));
  return moveStep(
    drafts.toSpliced(place, 2, raised, reading(first, renamesOf(raised))),
    from + Math.sign(to - from),
    to,
  );
}
