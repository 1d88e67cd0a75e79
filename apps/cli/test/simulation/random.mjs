/** A 32-bit xorshift, so that a seed always gives the same draws. */
export function randomFrom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  const next = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
  const below = (limit) => Math.floor(next() * limit);
  const pick = (choices) => choices[below(choices.length)];
  return {
    below,
    pick,
    chance: (share) => next() < share,
    /** A key of the object, each as likely as its value says. */
    weighted: (weights) => pick(Object.entries(weights).flatMap(([key, weight]) => Array(weight).fill(key))),
  };
}
