import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { ActivityPage } from '@/components/activity/activity-page';

export const metadata: Metadata = { title: 'Activity ' };

export default function Page(): ReactNode {
  return <ActivityPage />;
}
