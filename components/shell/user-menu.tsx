import { CircleUser, type LucideIcon, Monitor, Moon, Sun } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Menu } from '@/components/ui/menu';
import { capitalize } from '@/lib/client/format';
import { useSession } from '@/lib/client/queries';
import { applyTheme, type Theme, THEMES } from '@/lib/client/theme';

const THEME_ICONS: Record<Theme, LucideIcon> = { system: Monitor, light: Sun, dark: Moon };

export function UserMenu({ initialTheme }: { initialTheme: Theme }): ReactNode {
  const session = useSession();
  const [current, setCurrent] = useState(initialTheme);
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
    <Menu
      trigger={<Button variant="ghost" icon={CircleUser} aria-label="Account and theme" />}
      heading={
        session && (
          <>
            <span className="block font-medium">{session.user.name}</span>
            <span className="text-dim block text-xs">Sluice {session.version}</span>
          </>
        )
      }
      groups={[themes]}
    />
  );
}
