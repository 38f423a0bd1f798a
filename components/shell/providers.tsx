'use client';

import { Tooltip } from 'radix-ui';
import type { ReactNode } from 'react';
import { DialogOutlet, DialogProvider } from '@/components/ui/dialog-host';
import { ToastProvider } from '@/components/ui/toast';
import { LiveProvider } from '@/lib/client/live';

export function Providers({ children }: { children: ReactNode }): ReactNode {
  return (
    <LiveProvider>
      <Tooltip.Provider delayDuration={200}>
        <DialogProvider>
          <ToastProvider>
            {children}
            <DialogOutlet />
          </ToastProvider>
        </DialogProvider>
      </Tooltip.Provider>
    </LiveProvider>
  );
}
