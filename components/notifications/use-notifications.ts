import { useEffect } from 'react';
import { onSubscriptionsChanged, storedText } from '@/lib/client/notifications/storage-key';

/** Loads the code that raises notifications once this browser has asked for any, in whichever tab. */
export function useNotifications(): void {
  useEffect(() => {
    const load = (): void => {
      if (storedText())
        void import('@/lib/client/notifications/follower').then((code) => code.followSubscriptions());
    };
    load();
    return onSubscriptionsChanged(load);
  }, []);
}
