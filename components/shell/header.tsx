import Link from 'next/link';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Tooltip } from '@/components/ui/tooltip';
import { useSession } from '@/lib/client/queries';
import type { Theme } from '@/lib/client/theme';
import { paths } from '@/lib/paths';
import { JumpButton } from './jump-button';
import { LiveIndicator } from './live-indicator';
import { Logo } from './logo';
import { Navigation } from './navigation';
import { UserMenu } from './user-menu';

function ModeBadge({ label, meaning }: { label: string; meaning: string }): ReactNode {
  return (
    <Tooltip content={meaning}>
      <button type="button" className="flex cursor-help rounded-md">
        <Badge tone="accent">{label}</Badge>
      </button>
    </Tooltip>
  );
}

export function Header({ theme }: { theme: Theme }): ReactNode {
  const session = useSession();
  return (
    <header className="bg-surface h-header sticky top-0 z-20 border-b">
      <a
        href="#content"
        className="bg-accent text-on-solid absolute top-2.5 left-3 z-10 rounded-md px-3 py-1.5 font-medium not-focus:sr-only"
      >
        Skip to content
      </a>
      <div className="mx-auto flex h-full max-w-360 items-center gap-1.5 px-3 sm:gap-2 sm:px-6 xl:gap-3">
        <Link
          href={paths.queues()}
          prefetch={false}
          className="mr-1.5 flex shrink-0 items-center gap-2 rounded-md sm:mr-3"
        >
          <Logo className="size-6" />
          <span className="text-[15px] font-semibold tracking-tight max-sm:sr-only">Sluice</span>
        </Link>
        <Navigation />
        {session?.demo && (
          <ModeBadge
            label="Demo"
            meaning="A real Kubernetes API server on this machine, with simulated controllers and jobs. Try anything."
          />
        )}
        {session?.readOnly && (
          <ModeBadge label="Read-only" meaning="This Sluice changes nothing in the cluster." />
        )}
        <LiveIndicator />
        <JumpButton />
        <UserMenu initialTheme={theme} />
      </div>
    </header>
  );
}
