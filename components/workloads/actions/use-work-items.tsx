import { useActionDialog } from '@/components/shell/use-action-dialog';
import type { MenuItem } from '@/components/ui/menu';
import { WORK_ACTIONS, type WorkAction } from '@/lib/model/vocabulary';
import type { WorkloadDetail } from '@/lib/model/workloads/workload-detail';
import { WORK_WORDING } from './wording';
import type { Subject } from './work-action-dialog';

/** Without `actions` each is offered, and its preview says which workloads it must leave alone. */
export function useWorkItems(): (
  subject: Subject,
  actions?: WorkloadDetail['actions'],
) => (MenuItem & { action: WorkAction })[] {
  const show = useActionDialog();
  return (subject, actions) =>
    WORK_ACTIONS.map((action) => {
      const { verb, effect, icon } = WORK_WORDING[action];
      const { allowed = true, reason } = actions?.[action] ?? {};
      return {
        action,
        icon,
        label: verb,
        description: reason ?? effect,
        disabled: !allowed,
        danger: action === 'cancel',
        onSelect: () =>
          show(({ WorkActionDialog }) => <WorkActionDialog action={action} subject={subject} />),
      };
    });
}
