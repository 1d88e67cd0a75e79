import { expect } from 'vitest';
import { detect } from '../../src/node.ts';

export const things = (count) => Array.from({ length: count }, (_, at) => ({ id: 501 + 3 * at, name: `Thing ${at}` }));

/** A source to detect, and to collect from with what was detected. */
export async function sourceOf(rig, handler) {
  const api = await rig.serve((request) => handler(request, api));
  return {
    api,
    async detect(input = `${api.url}/v1/things`, options = {}) {
      const before = api.requests.length;
      const detection = await detect({ workspace: rig.workspace, input, ...options });
      expect(api.requests.length - before).toBe(detection.requests);
      expect(detection.requests).toBeLessThanOrEqual(16);
      const doubts = detection.findings.filter(({ certain }) => !certain).map(({ setting }) => setting);
      return { ...detection, node: detection.document.nodes[0], doubts };
    },
    /** The rows of a run, which must end clean. */
    async rows(document) {
      const { status, error, rows } = await rig.run(document);
      expect(status, JSON.stringify({ document, error })).toBe('done');
      return rows;
    },
  };
}
