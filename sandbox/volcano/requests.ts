import { unless } from '@/lib/kube/errors';
import type { Cache } from '../support/cache';
import type { ControlLoop } from '../support/control-loop';
import type { Kind } from '../support/objects';
import type { Command } from './kinds';
import { MAX_RETRIES } from './releases';

/** An action for the object of this name. As in Volcano, no UID is compared. */
export interface Request {
  name: string;
  namespace?: string | undefined;
  action: string;
}

export interface RequestHandler {
  handle(request: Request, isFirstTry: boolean): Promise<void>;
  /** The retries have run out. */
  giveUp(request: Request, error: unknown): Promise<void>;
}

const FIRST_RETRY_MS = 5;

/** A Volcano controller's work queue: in order for each object, with a limited number of retries. */
export class Requests {
  private waiting: (Request & { retries: number; dueAt: number })[] = [];
  private readonly fingerprints = new Map<string, string>();

  add(request: Request): void {
    const isRepeat = this.waiting.some(
      ({ name, namespace, action, retries }) =>
        retries === 0 &&
        name === request.name &&
        namespace === request.namespace &&
        action === request.action,
    );
    if (!isRepeat) this.waiting.push({ ...request, retries: 0, dueAt: 0 });
  }

  /** Volcano acts on events only. Adds the request of each UID whose fingerprint is new or has changed. */
  addChanged(current: Map<string, { fingerprint: string; request: Request }>): void {
    for (const uid of this.fingerprints.keys()) if (!current.has(uid)) this.fingerprints.delete(uid);
    for (const [uid, { fingerprint, request }] of current) {
      if (this.fingerprints.get(uid) !== fingerprint) this.add(request);
      this.fingerprints.set(uid, fingerprint);
    }
  }

  /** Deletes each Command for this kind first, and acts afterwards. Returns those that it took. */
  async takeCommands(commands: Cache<Command>, { apiVersion, kind }: Kind): Promise<Request[]> {
    const taken: Request[] = [];
    for (const command of commands.all()) {
      const { target, action = '', metadata } = command;
      if (target?.apiVersion !== apiVersion || target.kind !== kind || metadata.deletionTimestamp) continue;
      if (
        !(await unless(
          commands.delete(command).then(() => true),
          'notFound',
          'conflict',
        ))
      )
        continue;
      const request = {
        name: target.name,
        namespace: kind === 'Queue' ? undefined : metadata.namespace,
        action,
      };
      this.add(request);
      taken.push(request);
    }
    return taken;
  }

  async work(loop: ControlLoop, handler: RequestHandler): Promise<void> {
    const now = Date.now();
    const due = this.waiting.filter(({ dueAt }) => dueAt <= now);
    this.waiting = this.waiting.filter(({ dueAt }) => dueAt > now);
    const keyOf = ({ namespace, name }: Request): string => `${namespace}/${name}`;
    await loop.each(new Set(due.map(keyOf)), async (key) => {
      for (const request of due.filter((each) => keyOf(each) === key)) {
        await handler.handle(request, request.retries === 0).catch((error: unknown) => {
          const { retries } = request;
          if (retries >= MAX_RETRIES) return handler.giveUp(request, error);
          this.waiting.push({
            ...request,
            retries: retries + 1,
            dueAt: Date.now() + FIRST_RETRY_MS * 2 ** retries,
          });
        });
      }
    });
    for (const { dueAt } of this.waiting) loop.wake(dueAt - Date.now());
  }
}
