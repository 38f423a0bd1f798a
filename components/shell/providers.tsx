'use client';

import type { ReactNode } from 'react';
import { DialogOutlet, DialogProvider } from '@/components/ui/dialog-host';
import { ToastProvider } from '@/components/ui/toast';
import { LiveProvider } from '@/lib/client/live';

export function Providers({ children }: { children: ReactNode }): ReactNode {
  return (
    <LiveProvider>
      <DialogProvider>
        <ToastProvider>
          {children}
          <DialogOutlet />
        </ToastProvider>
      </DialogProvider>
    </LiveProvider>
  );
}
