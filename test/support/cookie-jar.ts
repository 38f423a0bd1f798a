import type { Api } from './api';

/** A browser's cookies, for one host. */
export class CookieJar {
  readonly cookies = new Map<string, string>();
  /** Each Set-Cookie header so far. */
  readonly received: string[] = [];

  get header() {
    return { Cookie: [...this.cookies].map((pair) => pair.join('=')).join('; ') };
  }

  /** Follows no redirect. */
  async fetch(url: string, init: RequestInit = {}) {
    const headers = { ...this.header, ...init.headers };
    const response = await fetch(url, { ...init, headers, redirect: 'manual' });
    for (const line of response.headers.getSetCookie()) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(line)!;
      this.received.push(line);
      if (value) this.cookies.set(name!, value);
      else this.cookies.delete(name!);
    }
    return response;
  }

  post({ url }: Api, path: string, body: object, headers: Record<string, string> = {}) {
    return this.fetch(url + path, { method: 'POST', body: JSON.stringify(body), headers });
  }

  /** With the cookies as they are now. */
  on(api: Api) {
    return api.with(this.header);
  }
}
