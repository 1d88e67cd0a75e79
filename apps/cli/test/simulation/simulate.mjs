import { CHANGES } from './changes.mjs';
import { World } from './world.mjs';

/** One may get further and fail, the next may repeat that failure, and the third must read the source again. */
const CALM_TRIES = 3;
/** After these, a resume may be refused: it would send the rest of a run's rows to another place. */
const REDIRECTING = ['target', 'parameter'];

async function take(world, step) {
  if (step.do) {
    const words = await CHANGES[step.do](world, step.which);
    if (words) world.log.push(words);
    return;
  }
  const older =
    step.run === 'resend older' ? world.reports.slice(1).findLast(({ status }) => status !== 'done') : undefined;
  await world.run({ ...step, runId: older?.id });
}

/** Ends all faults, and does what a user would: go on, resend what is open, and run once more. */
async function comeToRest(world, { setup, steps }) {
  const { oracle, source, design } = world;
  const isSound = () => oracle.violations.length === 0;
  world.log.push('the faults stop');
  await take(world, { do: 'accept' });
  while (source.rows.some(({ qty }) => qty < 0)) await take(world, { do: 'correct', which: 0 });
  if (!design.isGateOpen) await take(world, { do: 'gate' });

  const mayRefuse = steps.some((step) => REDIRECTING.includes(step.do) || step.site);
  let seen;
  for (let tries = 0; tries < CALM_TRIES && isSound(); tries++) {
    // A schedule leaves a cancelled run to the user.
    seen = await world.run({ run: world.reports[0]?.status === 'cancelled' ? 'resume' : setup.catchUp });
    if (!seen.report && mayRefuse) seen = await world.run({ run: 'restart' });
    if (!seen.report) oracle.fail('stuck', 'the run was refused');
    else if (oracle.heldBack(seen).length === 0) break;
  }
  for (const text of isSound() ? oracle.heldBack(seen) : []) oracle.fail('held back', text);

  // A new run may bring up a row in doubt that an older one left, so it may take a second pass.
  for (let pass = 0; pass < 2 && isSound(); pass++) {
    for (const { id } of world.reports) {
      const isOpen = () => world.reports.some((report) => report.id === id && report.unresolved);
      const isLast = () => world.reports[0].id === id && world.reports[0].status !== 'done';
      for (let tries = 0; tries < CALM_TRIES && (isOpen() || isLast()) && isSound(); tries++)
        if (!(await world.run({ run: 'resend', runId: id })).report) break;
    }
    if (isSound()) seen = await world.run({ run: 'plain' });
    if (seen.code === 0 && (mayRefuse || !world.reports.some(({ unresolved }) => unresolved))) break;
  }
  if (!isSound()) return;
  if (seen.code !== 0) oracle.fail('stuck', `the last run ends with exit code ${seen.code}`);
  else if (!mayRefuse && world.reports.some(({ unresolved }) => unresolved))
    oracle.fail('stuck', 'a run stays open, however often it is resent');
  else oracle.checkAtRest(seen);
}

/** Plays a history up to its first broken promise. `story` tells all that happened. */
export function simulate(history, rig) {
  return rig.withLane(async (lane) => {
    const world = new World(history.setup, rig, lane);
    const { violations } = world.oracle;
    try {
      await world.start();
      for (const step of history.steps) if (violations.length === 0) await take(world, step);
      if (violations.length === 0) await comeToRest(world, history);
    } finally {
      world.close();
    }
    const story = [
      JSON.stringify(history.setup),
      ...world.log,
      ...violations.map(({ rule, text }) => `${rule.toUpperCase()}: ${text}`),
    ];
    return { violations, story: story.join('\n'), counts: { ...world.counts, faults: world.api.faults } };
  });
}

/** Leaves out each step, and each step's faults, without which the same rule is still broken. */
export async function shrink(history, result, rig) {
  const { rule } = result.violations[0];
  let best = { history, result };
  async function attempt(steps) {
    const smaller = { ...history, steps };
    const outcome = await simulate(smaller, rig);
    if (outcome.violations[0]?.rule !== rule) return false;
    best = { history: smaller, result: outcome };
    return true;
  }
  for (let place = history.steps.length - 1; place >= 0; place--) {
    if (await attempt(best.history.steps.toSpliced(place, 1))) continue;
    for (const part of ['faults', 'stop', 'site', 'only']) {
      const { [part]: had, ...rest } = best.history.steps[place];
      if (had) await attempt(best.history.steps.with(place, rest));
    }
  }
  return best.result;
}
