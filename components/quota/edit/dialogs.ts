// One chunk, loaded when the first of them is opened.

export { UndoDialog } from './change-dialog';
export { CreateDialog } from './create-dialog';
export { QuotaDialog } from './quota-dialog';
export { EndTimedDialog, RetimeDialog } from './timed-dialog';
