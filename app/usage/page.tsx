import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { UsagePage } from '@/components/usage/usage-page';

export const metadata: Metadata = { title: 'Usage' };

export default function Page(): ReactNode {
  return <UsagePage />;
}
