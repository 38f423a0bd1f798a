import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { WorkloadsPage } from '@/components/workloads/workloads-page';

export const metadata: Metadata = { title: 'Workloads' };

export default function Page(): ReactNode {
  return <WorkloadsPage />;
}
