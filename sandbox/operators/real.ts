import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { SetupError } from '@/lib/model/common/setup-error';
import type { BackendContext, Operators } from '../backend';
import { installCrds } from '../support/crds';
import { readCrd } from '../support/upstream';
import { type Launch, runJobSet, runKubeRay, runLeaderWorkerSet } from './programs';

interface Operator {
  /** The folder of its CRDs, each in a file GROUP_PLURAL.yaml. */
  crds: string;
  /** Plurals that nothing here uses, or that another operator defines too. */
  except?: string[];
  program?: { file: string; run(launch: Launch): Promise<void> };
}

const OPERATORS = {
  jobset: { crds: 'config/components/crd/bases', program: { file: 'bin/jobset', run: runJobSet } },
  lws: { crds: 'config/crd/bases', program: { file: 'bin/lws', run: runLeaderWorkerSet } },
  kuberay: {
    crds: 'ray-operator/config/crd/bases',
    except: ['raycronjobs'],
    program: { file: 'ray-operator/bin/ray-operator', run: runKubeRay },
  },
  'training-operator': { crds: 'manifests/base/crds', except: ['mpijobs'] },
  'mpi-operator': { crds: 'manifests/base' },
  trainer: { crds: 'manifests/base/crds' },
  appwrapper: { crds: 'config/crd/bases' },
  'spark-operator': { crds: 'config/crd/bases', except: ['scheduledsparkapplications', 'sparkconnects'] },
} satisfies Record<string, Operator>;

export type OperatorName = keyof typeof OPERATORS;

/** What a folder of source trees has of an operator. */
export function presenceOf(folder: string, name: OperatorName): 'program' | 'crds' | 'absent' {
  const { crds, program }: Operator = OPERATORS[name];
  if (!existsSync(path.join(folder, name, crds))) return 'absent';
  return program && existsSync(path.join(folder, name, program.file)) ? 'program' : 'crds';
}

/** The CRDs of the operators in `folder`, and the programs of those that have one built. */
export function realOperators(context: BackendContext, folder: string, only?: OperatorName[]): Operators {
  const all = Object.keys(OPERATORS) as OperatorName[];
  const names = only ?? all.filter((name) => presenceOf(folder, name) !== 'absent');
  const missing = names.length === 0 ? all : names.filter((name) => presenceOf(folder, name) === 'absent');
  if (missing.length > 0) {
    throw new SetupError(
      `${folder} has no source tree of ${missing.join(', ')}.`,
      "SLUICE_TEST_OPERATORS must name a folder with each operator's tree under that name. See docs/develop/testing.md.",
    );
  }
  return {
    async install() {
      for (const name of names) {
        const { crds, except = [] }: Operator = OPERATORS[name];
        const from = path.resolve(folder, name, crds);
        const files = readdirSync(from).filter((file) => {
          const plural = /_(\w+)\.yaml$/.exec(file)?.[1];
          return plural && !except.includes(plural);
        });
        await installCrds(
          context.kube,
          files.map((file) => readCrd(path.join(from, file))),
        );
      }
    },
    async start(volcano) {
      const built = names.filter((name) => presenceOf(folder, name) === 'program');
      await Promise.all(
        built.map((name) => {
          const { program }: Operator = OPERATORS[name];
          const tree = path.resolve(folder, name);
          return program?.run({ context, tree, program: path.join(tree, program.file), volcano });
        }),
      );
    },
  };
}
