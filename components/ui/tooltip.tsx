import { Tooltip as Radix } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';

/** `children` must be one focusable element. With no `content` it stays mounted, and so keeps the focus. */
export function Tooltip({ content, children }: { content: ReactNode; children: ReactElement }): ReactNode {
  return (
    <Radix.Root>
      <Radix.Trigger asChild>{children}</Radix.Trigger>
      {content && (
        <Radix.Content
          sideOffset={6}
          collisionPadding={8}
          className="bg-ink text-canvas shadow-float z-50 max-w-72 rounded-md px-2.5 py-1.5 text-left text-xs font-normal wrap-anywhere whitespace-normal"
        >
          {content}
        </Radix.Content>
      )}
    </Radix.Root>
  );
}
