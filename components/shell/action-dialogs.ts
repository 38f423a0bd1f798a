// One chunk, kept out of the initial bundle. See `useActionDialog`.

export { ActionDialog } from '@/components/actions/action-dialog';
export { BatchDialog } from '@/components/actions/batch-dialog';
export { SwitchDialog } from '@/components/schedules/change-dialog';
export { ScheduleDialog } from '@/components/schedules/schedule-dialog';
export { EndStopDialog } from '@/components/stops/end-stop-dialog';
export { MoveStopDialog } from '@/components/stops/move-stop-dialog';
export { WorkActionDialog } from '@/components/workloads/actions/work-action-dialog';
