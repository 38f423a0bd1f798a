export const PLACEHOLDER = '/sluiceurlprefix';
