import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { TenantPage } from '@/components/tenant/tenant-page';

export const metadata: Metadata = { title: 'Tenant view' };

export default function Page(): ReactNode {
  return <TenantPage />;
}
