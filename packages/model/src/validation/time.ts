import type { Model } from '../model.ts';
import type { ModelNode } from '../nodes/definition.ts';
import { isTimed } from '../nodes/incremental.ts';
import { formatReference, referencesIn } from '../references.ts';
import { isPipeOf } from '../run-values.ts';
import { referencesOfNode } from '../templates.ts';
import { notATime, parseIsoTime, parseTimeExpression, unitOfFormat } from '../time/syntax.ts';
import { lengthOf, parseDuration, UNIT_LENGTHS, UNIT_NAMES } from '../time/units.ts';
import type { Report } from './problem.ts';

/** The settings of `window` and `incremental` that rule each other out. */
export function checkTime(node: ModelNode, model: Model, report: Report): void {
  const { window, incremental } = node;
  const start = incremental?.start;
  if (start !== undefined && isTimed(node) && !parseIsoTime(String(start)) && !/^\d+(\.\d+)?$/.test(String(start))) {
    report(
      ['incremental', 'start'],
      `"${start}" is not a time. Write it as 2024-03-01 or 2024-03-01T08:00:00Z; it is sent in incremental.format.`,
    );
  }
  if (!window) return;
  for (const name of ['start', 'end'] as const) {
    const text = window[name] ?? 'now';
    const references = referencesIn(text);
    const stray = references.find(
      ({ source }) => source !== 'params' && (source !== 'run' || isPipeOf(source, node, model)),
    );
    if (stray) report(['window', name], `A window can read $params and $run, but not ${formatReference(stray)}.`);
    else if (references.length === 0 && !parseTimeExpression(text)) report(['window', name], notATime(text));
  }
  const [from, to] = [window.start, window.end ?? ''].map(parseIsoTime);
  if (from && to && from.offset === to.offset && from.wall > to.wall)
    report(['window', 'end'], `The end, ${window.end}, lies before the start, ${window.start}. Change one of them.`);

  const [step, unit] = [parseDuration(window.step ?? ''), unitOfFormat(window.format)];
  if (step && unit && lengthOf(step) < UNIT_LENGTHS[unit]) {
    report(
      ['window', 'step'],
      `The format spells nothing finer than one ${UNIT_NAMES[unit]}, so it cannot tell windows of ${window.step} apart. Use a longer step or a finer format.`,
    );
  }
  if (isPipeOf('window', node, model)) {
    report(['window'], '$window reads the pipe named "window", so no request reads the windows. Rename the pipe.');
  } else if (!referencesOfNode(node, model.catalog).some(({ source }) => source === 'window')) {
    report(
      ['window'],
      'No request reads the window. Put $window.start and $window.end into the URL, query, a header or the body.',
    );
  }
}
