import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { WorkloadPage } from '@/components/workload/workload-page';
import { decodeSegment } from '@/lib/paths';

export const metadata: Metadata = { title: 'Workload' };

export default async function Page({ params }: { params: Promise<{ uid: string }> }): Promise<ReactNode> {
  return <WorkloadPage uid={decodeSegment((await params).uid)} />;
}
