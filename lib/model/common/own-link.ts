const ORIGIN = 'http://sluice';
// Keeps a sign-in's cookie small.
const LONGEST_LINK = 2000;

/** The Sluice page that `link` points to, without the URL prefix. Any other link becomes `/`. */
export function ownLink(link: string | null | undefined): string {
  if (!link?.startsWith('/') || link.length > LONGEST_LINK || !URL.canParse(link, ORIGIN)) return '/';
  const { origin, pathname, search, hash } = new URL(link, ORIGIN);
  return origin === ORIGIN && !/^\/(\/|api\/|sign-in\b)/.test(pathname) ? pathname + search + hash : '/';
}
