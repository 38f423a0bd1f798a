import {
  ArrowRightLeft,
  Boxes,
  CalendarClock,
  ChartColumn,
  ChevronDown,
  Gauge,
  History,
  Layers,
  type LucideIcon,
  Server,
  Users,
} from 'lucide-react';
import Link from 'next/link';
import { usePathname, useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Menu } from '@/components/ui/menu';
import { useSession } from '@/lib/client/queries';
import { paths } from '@/lib/paths';

interface Section {
  label: string;
  icon: LucideIcon;
  href: string;
  /** The paths that belong to it. Without any, the header has no room for it, and a menu or the palette leads to it. */
  pattern?: RegExp;
}

/** The console's top-level pages. */
const SECTIONS: Section[] = [
  { label: 'Queues', icon: Layers, href: paths.queues(), pattern: /^\/(queues\/|$)/ },
  { label: 'Workloads', icon: Boxes, href: paths.workloads(), pattern: /^\/workloads/ },
  { label: 'Quota', icon: Gauge, href: paths.quota(), pattern: /^\/(quota|capacity)/ },
  { label: 'Capacity', icon: Server, href: paths.capacity() },
  { label: 'Usage', icon: ChartColumn, href: paths.usage(), pattern: /^\/(usage|preemptions)/ },
  { label: 'Preemptions', icon: ArrowRightLeft, href: paths.preemptions() },
  { label: 'Schedule', icon: CalendarClock, href: paths.schedule(), pattern: /^\/schedule/ },
  { label: 'Activity', icon: History, href: paths.activity(), pattern: /^\/activity/ },
  { label: 'Clusters', icon: Server, href: paths.clusters(), pattern: /^\/clusters/ },
  { label: 'Tenants', icon: Users, href: paths.tenant(), pattern: /^\/tenant/ },
];

/** A tenant's own page takes the place of the queue list. */
const TENANT_SECTIONS: Section[] = [
  { label: 'Your queues', icon: Layers, href: paths.tenant(), pattern: /^\/(tenant|queues\/|$)/ },
  ...SECTIONS.filter(({ href }) => ![paths.queues(), paths.tenant(), paths.capacity()].includes(href)),
];

export function useSections(): Section[] {
  return useSession()?.tenant ? TENANT_SECTIONS : SECTIONS;
}

export function Navigation(): ReactNode {
  const pathname = usePathname();
  const router = useRouter();
  const sections = useSections();
  const current = sections.find(({ pattern }) => pattern?.test(pathname));
  const items = sections.map(({ label, icon, href }) => ({ label, icon, onSelect: () => router.push(href) }));
  return (
    <nav aria-label="Main" className="grow">
      <div className="flex gap-0.5 max-lg:hidden">
        {sections
          .filter(({ pattern }) => pattern)
          .map((section) => (
            <Link
              key={section.label}
              href={section.href}
              prefetch={false}
              aria-current={section === current ? 'page' : undefined}
              className="text-soft hover:text-ink aria-[current]:bg-hover aria-[current]:text-ink flex h-8 items-center rounded-md px-2 font-medium whitespace-nowrap xl:px-2.5"
            >
              {section.label}
            </Link>
          ))}
      </div>
      <div className="lg:hidden">
        <Menu
          groups={[items]}
          trigger={
            <Button variant="ghost" className="-mx-2">
              {current?.label ?? 'Pages'}
              <ChevronDown aria-hidden className="size-3.5" />
            </Button>
          }
        />
      </div>
    </nav>
  );
}
