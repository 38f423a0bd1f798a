import { useMutation } from '@tanstack/react-query';
import { CircleUser, KeyRound, LogOut, type LucideIcon, Monitor, Moon, Sun } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '@/components/ui/button';
import { ProblemCallout } from '@/components/ui/callout';
import { Menu, type MenuItem } from '@/components/ui/menu';
import { storedText, subscriptionsKey } from '@/lib/client/notifications/storage-key';
import { useSession } from '@/lib/client/queries';
import { problemOf, requestJson } from '@/lib/client/request';
import { goToSignIn, leaveFor } from '@/lib/client/sign-in';
import { applyTheme, type Theme, THEMES } from '@/lib/client/theme';
import { capitalize } from '@/lib/model/common/words';
import type { Session, SignOut } from '@/lib/model/session';
import { apiPaths, paths, withPrefix } from '@/lib/paths';

const THEME_ICONS: Record<Theme, LucideIcon> = { system: Monitor, light: Sun, dark: Moon };

function accountItems({ auth, clusters, canSignOut }: Session, signOut: () => void): MenuItem[] {
  return [
    ...(auth === 'token' && clusters.length > 1
      ? [{ label: 'Sign in to another cluster', icon: KeyRound, onSelect: goToSignIn }]
      : []),
    ...(canSignOut ? [{ label: 'Sign out', icon: LogOut, onSelect: signOut }] : []),
  ];
}

export function UserMenu({ initialTheme }: { initialTheme: Theme }): ReactNode {
  const session = useSession();
  const [current, setCurrent] = useState(initialTheme);
  const signOut = useMutation({
    mutationFn: () => requestJson<SignOut>(apiPaths.signOut(), { body: {} }),
    onSuccess: ({ next }) => {
      // The next person at this browser must not be told of this one's jobs.
      if (storedText()) localStorage.removeItem(subscriptionsKey());
      leaveFor(next ?? withPrefix(paths.signIn()));
    },
  });
  const themes = THEMES.map((theme) => ({
    label: `${capitalize(theme)} theme`,
    icon: THEME_ICONS[theme],
    checked: theme === current,
    onSelect: () => {
      applyTheme(theme);
      setCurrent(theme);
    },
  }));
  return (
    <>
      <Menu
        trigger={
          <Button
            variant="ghost"
            icon={CircleUser}
            aria-label="Account and theme"
            title={session?.user.name}
            className="max-wide:w-8 max-wide:px-0"
          >
            {session && session.auth !== 'local' && (
              <span title={session.user.name} className="max-w-44 truncate max-wide:hidden">
                {session.user.name}
              </span>
            )}
          </Button>
        }
        heading={
          session && (
            <>
              <span className="block font-medium">{session.user.name}</span>
              <span className="text-dim block text-xs">Sluice {session.version}</span>
            </>
          )
        }
        groups={[themes, session ? accountItems(session, () => signOut.mutate()) : []]}
      />
      {signOut.isError && (
        <div className="bg-surface shadow-float absolute top-full right-3 mt-2 max-w-80 rounded-lg">
          <ProblemCallout title="You are still signed in" problem={problemOf(signOut.error)} />
        </div>
      )}
    </>
  );
}
