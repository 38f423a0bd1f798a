import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { ClustersPage } from '@/components/clusters/clusters-page';

export const metadata: Metadata = { title: 'Clusters' };

export default function Page(): ReactNode {
  return <ClustersPage />;
}
