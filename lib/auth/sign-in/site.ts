import { Problem } from '@/lib/model/common/problem';
import { urlPrefix } from '@/lib/model/common/url-prefix';
import type { AuthSettings } from '../settings';
import { isLoopback } from './loopback';
import type { CookiePlace } from './sealed-cookie';

/** Where browsers reach Sluice. Redirects and cookies are made from this, never from what a request claims. */
export class Site implements CookiePlace {
  /** The URL prefix, without a slash at its end. */
  private readonly prefix: string;

  constructor(
    private readonly settings: Pick<AuthSettings, 'publicUrl' | 'allowPlainHttp'>,
    private readonly listeningAt: () => string,
  ) {
    this.prefix = urlPrefix(settings.publicUrl);
  }

  get path(): string {
    return this.prefix || '/';
  }

  addressOf(path: string): string {
    return new URL(this.settings.publicUrl ?? this.listeningAt()).origin + this.prefix + path;
  }

  secure({ headers }: Request): boolean {
    return (headers.get('origin') ?? this.settings.publicUrl ?? '').startsWith('https:');
  }

  /** Throws for a page that was loaded over plain HTTP, since its cookie would be sent unencrypted too. */
  refusePlainText({ headers }: Request): void {
    const origin = headers.get('origin');
    if (!origin?.startsWith('http:') || this.settings.allowPlainHttp || isLoopback(new URL(origin).hostname))
      return;
    throw new Problem(
      'forbidden',
      'Sluice starts no session over plain HTTP. Use HTTPS or a port-forward, or start it with --allow-plain-http.',
    );
  }
}
