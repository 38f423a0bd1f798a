import type { ReactNode } from 'react';
import { CodeBlock } from '@/components/ui/code-block';
import { Disclosure } from '@/components/ui/disclosure';

interface Props {
  commands: string[];
  onToggle?: (open: boolean) => void;
}

export function Kubectl({ commands, onToggle }: Props): ReactNode {
  if (commands.length === 0) return null;
  return (
    <Disclosure summary="The same with kubectl" onToggle={onToggle}>
      <CodeBlock label="the commands" text={commands.join('\n')} />
    </Disclosure>
  );
}
