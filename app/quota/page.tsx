import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { QuotaPage } from '@/components/quota/quota-page';

export const metadata: Metadata = { title: 'Quota' };

export default function Page(): ReactNode {
  return <QuotaPage />;
}
