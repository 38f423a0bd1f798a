import type { ReactNode } from 'react';
import { CodeBlock } from '@/components/ui/code-block';
import { Disclosure } from '@/components/ui/disclosure';

export function Kubectl({ commands }: { commands: string[] }): ReactNode {
  if (commands.length === 0) return null;
  return (
    <Disclosure summary="The same with kubectl">
      <CodeBlock label="the commands" text={commands.join('\n')} />
    </Disclosure>
  );
}
