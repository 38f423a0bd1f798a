import { useShowDialog } from '@/components/ui/dialog-host';
import type { MenuItem } from '@/components/ui/menu';
import { WORK_ACTIONS, type WorkAction } from '@/lib/model/vocabulary';
import type { WorkloadDetail } from '@/lib/model/workload-detail';
import { WORK_WORDING } from './wording';
import { type Subject, WorkActionDialog } from './work-action-dialog';

/** Without `actions` each is offered, and its preview says which workloads it must leave alone. */
export function useWorkItems(): (
  subject: Subject,
  actions?: WorkloadDetail['actions'],
) => (MenuItem & { action: WorkAction })[] {
  const showDialog = useShowDialog();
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
        onSelect: () => showDialog(<WorkActionDialog action={action} subject={subject} />),
      };
    });
}
