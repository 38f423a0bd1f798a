import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { CapacityPage } from '@/components/capacity/capacity-page';

export const metadata: Metadata = { title: 'Capacity' };

export default function Page(): ReactNode {
  return <CapacityPage />;
}
