import type { ReactNode } from 'react';
import { CodeBlock } from '@/components/ui/code-block';

/** Splitting on this leaves each key at an odd index. */
const KEY = /(?<=^[ -]{0,80})(\w[\w./-]*:)(?=\s|$)/m;

export function Yaml({ yaml }: { yaml: string }): ReactNode {
  return (
    <div className="p-3 sm:p-4">
      <CodeBlock label="the YAML" text={yaml}>
        {yaml.split(KEY).map((part, index) =>
          index % 2 === 1 ? (
            <span key={index} className="text-accent">
              {part}
            </span>
          ) : (
            part
          ),
        )}
      </CodeBlock>
    </div>
  );
}
