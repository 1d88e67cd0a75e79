import { isOneOf, SIZE_PARAMETERS } from '../../conventions.ts';
import { type Slot, withParameter } from '../parameters.ts';
import { pastedSize, type Scene, sceneOf, startsAlike } from './plan.ts';
import { slotsFor } from './slots.ts';

const LARGE_PAGES = [1000, 100_000];

/** The size parameter that the request has or the reply echoes, or else the commonest. */
function likelySlots(scene: Scene): Slot[] {
  const pasted = pastedSize(scene);
  const echo = scene.signs.facts.find(
    ({ key, inHeader }) => !inHeader && isOneOf(SIZE_PARAMETERS, key) && !/^_?(?:count|first|size|max|rows)$/.test(key),
  );
  return pasted ? [pasted] : slotsFor(scene, [echo?.key.replace('MaxKeys', 'max-keys') ?? 'limit']);
}

function resized({ source, request, positions }: Scene, slots: Slot[], size: number): Promise<Scene> {
  return sceneOf(
    source,
    slots.reduce((changed, slot) => withParameter(changed, slot, size), request),
    positions,
  );
}

/** The same list with its first page cut in half, if the server will do that. Which name it heeds does not matter. */
export async function withSmallerPages(scene: Scene): Promise<Scene | undefined> {
  const { length } = scene.first.rows;
  if (length < 2) return undefined;
  const half = Math.ceil(length / 2);
  const likely = likelySlots(scene);
  let small = await resized(scene, pastedSize(scene) ? likely : [...likely, ...slotsFor(scene, SIZE_PARAMETERS)], half);
  if (!startsAlike(scene, small.first)) small = await resized(scene, likely, half);
  // A server that filters by unknown names marks its own.
  if (small.first.page && small.first.rows.length === 0)
    small = await resized(
      scene,
      slotsFor(
        scene,
        SIZE_PARAMETERS.filter((name) => name.startsWith('_')),
      ),
      half,
    );
  return small.first.rows.length < length && startsAlike(scene, small.first) ? small : undefined;
}

/** The same list with as large a first page as the server gives, if that is larger. */
export async function withLargerPage(scene: Scene): Promise<Scene | undefined> {
  let best = scene;
  for (const size of LARGE_PAGES.filter((other) => other > scene.first.rows.length)) {
    if (scene.source.tools.prober.left === 0) break;
    const large = await resized(scene, likelySlots(scene), size);
    if (large.first.rows.length > best.first.rows.length) best = large;
    if (large.first.rows.length < size) break;
  }
  return best === scene ? undefined : best;
}
