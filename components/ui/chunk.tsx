import { type ReactNode, useEffect, useEffectEvent, useReducer } from 'react';
import { Toast, useShowToast } from './toast';

const declared: Chunk<unknown>[] = [];

/** Code that is kept out of a page's first script. Declare it at the top of a module. */
export class Chunk<Code> {
  code: Code | undefined;

  /** `what` ends the sentence "Could not open". */
  constructor(
    readonly what: string,
    private readonly fetchCode: () => Promise<Code>,
  ) {
    declared.push(this);
  }

  async load(): Promise<void> {
    this.code = await this.fetchCode();
  }
}

/** Fetches the chunks ahead of their use. A failure is reported when one is used. */
export function preloadChunks(): void {
  for (const chunk of declared) chunk.load().catch(() => undefined);
}

export function ChunkFailure({ what }: { what: string }): ReactNode {
  return (
    <Toast status="failed" title={`Could not open ${what}`}>
      Its code did not load. Reload the page.
    </Toast>
  );
}

/** The code while it is `wanted`, at once if it has come before. A failure shows a toast and spares the page. */
export function useChunk<Code>(
  chunk: Chunk<Code>,
  wanted: boolean,
  onFailure?: () => void,
): Code | undefined {
  const showToast = useShowToast();
  const [, arrived] = useReducer((times: number) => times + 1, 0);
  const failed = useEffectEvent(() => {
    showToast(<ChunkFailure what={chunk.what} />);
    onFailure?.();
  });
  const { code } = chunk;
  const missing = wanted && !code;
  useEffect(() => {
    if (!missing) return;
    let waiting = true;
    chunk.load().then(arrived, () => waiting && failed());
    return () => void (waiting = false);
  }, [chunk, missing]);
  return wanted ? code : undefined;
}
