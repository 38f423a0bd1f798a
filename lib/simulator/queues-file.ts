import { LineCounter, parseAllDocuments } from 'yaml';
import { Problem } from '@/lib/model/common/problem';
import { SetupError } from '@/lib/model/common/setup-error';
import { byScarcity } from '@/lib/model/queues/quota';
import { type ManifestModel, modelOfManifests } from '@/lib/schedulers/admission';
import { type InputFile, textOf } from '@/lib/sheets/file';

export interface Queues extends ManifestModel {
  /** All that some queue has quota for. */
  resources: string[];
}

const FROM_CLUSTER =
  "To take a cluster's own: kubectl get resourceflavors,cohorts,clusterqueues,localqueues,workloadpriorityclasses -A -o yaml";

function documentsOf(file: InputFile): unknown[] {
  const lineCounter = new LineCounter();
  const options = { lineCounter, merge: true, prettyErrors: false, logLevel: 'error' } as const;
  const refuse = (offset: number, cause: string): SetupError =>
    new SetupError(
      `${file.name}, line ${lineCounter.linePos(offset).line}: ${cause}.`,
      'It must be YAML, with a line of --- between objects.',
    );
  return parseAllDocuments(textOf(file, 'YAML').text, options).map((document): unknown => {
    const [error] = document.errors;
    if (error) throw refuse(error.pos[0], error.message);
    try {
      return document.toJS();
    } catch (cause) {
      // Aliases are resolved only now.
      throw refuse(document.range[0], (cause as Error).message);
    }
  });
}

/** Throws a SetupError that names the line or the object at fault. */
export function readQueues(file: InputFile): Queues {
  const documents = documentsOf(file).filter((document) => document !== null);
  if (documents.length === 0) throw new SetupError(`${file.name} is empty.`, FROM_CLUSTER);
  try {
    const read = modelOfManifests(documents);
    return {
      ...read,
      resources: [...new Set(read.grantors.flatMap(({ resources }) => resources))].sort(byScarcity),
    };
  } catch (error) {
    throw error instanceof Problem ? new SetupError(`${file.name}: ${error.message}`, FROM_CLUSTER) : error;
  }
}
