import { Check, Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from './button';

interface Props {
  /** What it is, for the copy button's name. */
  label: string;
  text: string;
  /** `text` with highlighting. */
  children?: ReactNode;
}

export function CodeBlock({ label, text, children }: Props): ReactNode {
  const [copied, setCopied] = useState<string>();
  const copy = (code: Element | null | undefined): void => {
    // Over plain HTTP there is no clipboard, so the text is selected for the person to copy.
    const select = (): void => void (code && window.getSelection()?.selectAllChildren(code));
    if (window.isSecureContext) navigator.clipboard.writeText(text).then(() => setCopied(text), select);
    else select();
  };
  return (
    <div className="bg-subtle flex items-start rounded-lg border">
      <pre className="min-w-0 grow p-3 font-mono text-xs leading-5 wrap-anywhere whitespace-pre-wrap">
        {children ?? text}
      </pre>
      <Button
        variant="ghost"
        icon={copied === text ? Check : Copy}
        aria-label={copied === text ? 'Copied' : `Copy ${label}`}
        onClick={(event) => copy(event.currentTarget.previousElementSibling)}
        onBlur={() => setCopied(undefined)}
        className="m-1.5"
      />
    </div>
  );
}
