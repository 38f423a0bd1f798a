import type { Cluster } from '@/lib/cluster/cluster';

export interface BackendRequest {
  method: string;
  headers: Record<string, string>;
  body: string | undefined;
  signal: AbortSignal;
}

/** Where Sluice's API is answered: by a server, or inside this process. The commands cannot tell which. */
export interface Backend {
  /** For messages. */
  address: string;
  /** `path` starts with `/api/`. */
  fetch(path: string, request: BackendRequest): Promise<Response>;
  /** Set when there is no server, and this process does the server's work. */
  standalone?: {
    cluster: Cluster;
    /** The default namespace of the kubeconfig context. */
    namespace: string | undefined;
    /** Runs the controller in this process from now on. */
    startController(): void;
  };
  /** Withdraws requests that are still in flight, and finishes their records. */
  close(): Promise<void>;
}
