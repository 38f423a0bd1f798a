import { expect, it } from 'vitest';
import { stops } from './scene';

export function schemaCases() {
  const queues = ['clusterqueue:none'];
  const labels = { team: 'none' };
  const [early, late] = ['2099-01-01T00:00:00Z', '2099-01-01T02:00:00+01:00'];

  it.each([
    [{ action: 'Hold' }, 'name queues, or give a selector'],
    [{ action: 'Pause', queues }, 'Unsupported value: "Pause"'],
    [{ action: 'Hold', queues: [] }, 'at least 1 items'],
    [{ action: 'Hold', queues: ['research'] }, 'a queue id is one of clusterqueue:NAME'],
    [{ action: 'Hold', queues: ['localqueue:main'] }, 'a queue id is one of'],
    [{ action: 'Hold', queues, reason: 'x'.repeat(501) }, 'spec.reason: Too long'],
    [{ action: 'Hold', queues, until: late }, 'unknown field "spec.until"'],
    [{ action: 'Hold', queues, end: '18:00' }, 'must be of type date-time'],
    [{ action: 'Drain', queues, start: '2099-01-01T00:00:00,5Z' }, 'spec.start in body should match'],
    [{ action: 'Drain', queues, start: '2099-01-01T00:00:00+99:00' }, 'spec.start in body should match'],
    [{ action: 'Hold', queues, start: late, end: early }, 'end must be after start'],
    [{ action: 'Hold', queues, drainAt: late, end: early }, 'end must be after drainAt'],
    [{ action: 'Close', queues, drainAt: late }, 'drainAt needs action Hold'],
    [{ action: 'Hold', selector: { kinds: ['ClusterQueue'], labels: {} } }, 'at least one label'],
    [{ action: 'Hold', selector: { kinds: ['Pod'], labels } }, 'Unsupported value: "Pod"'],
    [{ action: 'Hold', selector: { kinds: ['Queue'], namespaces: ['a'] } }, 'apply to LocalQueue only'],
    [{ action: 'Drain', queues, then: 'Delete' }, 'needs action Close'],
    [{ action: 'Close', selector: { kinds: ['Queue'], labels }, then: 'Delete' }, 'needs named queues'],
    [{ action: 'Close', queues, then: 'Delete', end: late }, 'takes no end'],
  ])('refuses %j', (spec, why) => expect(stops.apply('nonsense', spec)).rejects.toThrow(why));

  it('lets only the times be edited', async () => {
    await stops.apply('edited', { action: 'Hold', queues, start: early });
    await stops.edit('edited', { drainAt: late, end: '2099-02-01T00:00:00Z' });
    const edits = {
      action: 'Drain',
      queues: ['volcano:a'],
      reason: 'b',
      start: null,
      selector: { kinds: ['Queue'], labels },
    };
    for (const [field, value] of Object.entries(edits))
      await expect(stops.edit('edited', { [field]: value })).rejects.toThrow(`${field} cannot be edited`);
    await stops.remove('edited');
  });
}
