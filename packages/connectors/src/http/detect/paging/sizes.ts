import { isOneOf, SIZE_PARAMETERS } from '../../conventions.ts';
import { type Slot, withParameter } from '../parameters.ts';
import { type Probe, pastedSize, probeOf, startsAlike } from './plan.ts';
import { slotsFor } from './slots.ts';

const LARGE_PAGES = [1000, 100_000];

/** The size parameter that the request has or the reply echoes, or else the commonest. */
function likelySlots(probe: Probe): Slot[] {
  const pasted = pastedSize(probe);
  const echo = probe.signs.facts.find(
    ({ key, inHeader }) => !inHeader && isOneOf(SIZE_PARAMETERS, key) && !/^_?(?:count|first|size|max|rows)$/.test(key),
  );
  return pasted ? [pasted] : slotsFor(probe, [echo?.key.replace('MaxKeys', 'max-keys') ?? 'limit']);
}

function resized({ source, request, positions }: Probe, slots: Slot[], size: number): Promise<Probe> {
  return probeOf(
    source,
    slots.reduce((changed, slot) => withParameter(changed, slot, size), request),
    positions,
  );
}

/** The same list with its first page cut in half, if the server will do that. Which name it heeds does not matter. */
export async function withSmallerPages(probe: Probe): Promise<Probe | undefined> {
  const { length } = probe.first.rows;
  if (length < 2) return undefined;
  const half = Math.ceil(length / 2);
  const likely = likelySlots(probe);
  let small = await resized(probe, pastedSize(probe) ? likely : [...likely, ...slotsFor(probe, SIZE_PARAMETERS)], half);
  if (!startsAlike(probe, small.first)) small = await resized(probe, likely, half);
  // A server that filters by unknown names marks its own.
  if (small.first.page && small.first.rows.length === 0)
    small = await resized(
      probe,
      slotsFor(
        probe,
        SIZE_PARAMETERS.filter((name) => name.startsWith('_')),
      ),
      half,
    );
  return small.first.rows.length < length && startsAlike(probe, small.first) ? small : undefined;
}

/** The same list with as large a first page as the server gives, if that is larger. */
export async function withLargerPage(probe: Probe): Promise<Probe | undefined> {
  let best = probe;
  for (const size of LARGE_PAGES.filter((other) => other > probe.first.rows.length)) {
    if (probe.source.tools.probeClient.left === 0) break;
    const large = await resized(probe, likelySlots(probe), size);
    if (large.first.rows.length > best.first.rows.length) best = large;
    if (large.first.rows.length < size) break;
  }
  return best === probe ? undefined : best;
}
