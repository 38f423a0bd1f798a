import { type Command, Option } from 'commander';
import { LIMITS } from '@/lib/model/common/limits';
import type { QuotaAnswer } from '@/lib/model/quota/change';
import { withApi, withConnectionOptions } from '../backend';
import { EXIT } from '../failure';
import { readManifests } from '../manifests';
import { repeated } from '../options';
import { type Format, isData, outputOption, printData } from '../output/formats';
import { say } from '../output/terminal';
import { previewLines, previewMarkdown } from '../quota/preview';

interface DiffFlags {
  filename: string[];
  failOn: 'harm' | 'change' | 'refusal';
  output?: Format;
}

function exitCodeOf(
  { refusals, changes, creates, impact, destructive, offers, warnings }: QuotaAnswer,
  { failOn }: DiffFlags,
): number {
  const differs = changes.length + creates.length > 0;
  if (refusals.length > 0) return EXIT.refused;
  if (!differs || failOn === 'refusal') return 0;
  if (failOn === 'change' || destructive || impact?.overQuota || offers.length > 0) return EXIT.harmful;
  return impact && !warnings.some(({ code }) => code === 'notModelled' || code === 'stale')
    ? 0
    : EXIT.cannotTell;
}

export function registerDiff(program: Command): void {
  const command = program
    .command('diff')
    .description("show what applying queues' manifests would do to live work; changes nothing")
    .requiredOption(
      '-f, --filename <file>',
      'manifests in YAML or JSON, or - for the standard input',
      (file: string, earlier: string[] = []) => repeated(file, earlier),
    )
    .addOption(
      new Option('--fail-on <what>', `what exits ${EXIT.harmful}; a refusal always exits ${EXIT.refused}`)
        .choices(['harm', 'change', 'refusal'])
        .default('harm'),
    )
    .addOption(outputOption('markdown'));
  withConnectionOptions(command).action(async (flags: DiffFlags) => {
    const manifest = await readManifests(flags.filename, LIMITS.diffManifestBytes);
    await withApi(command, async (api) => {
      const answer = await api.post<QuotaAnswer>('quota-diff', { manifest, waits: true });
      if (isData(flags.output)) await printData(flags.output, answer);
      else say(...(flags.output === 'markdown' ? previewMarkdown : previewLines)(answer));
      process.exitCode ||= exitCodeOf(answer, flags);
    });
  });
}
