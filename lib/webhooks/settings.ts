// The file of --webhooks. Its addresses and tokens are secrets, so no message quotes them.

import { parseDocument } from 'yaml';
import { z } from 'zod';
import { DAY_MS } from '@/lib/model/common/clock';
import { anyOf } from '@/lib/model/common/input';
import { fieldName, inputMessage } from '@/lib/model/common/input-messages';
import { LIMITS } from '@/lib/model/common/limits';
import { SetupError } from '@/lib/model/common/setup-error';
import { parseDuration } from '@/lib/model/common/typed-time';
import { type InputFile, readRegularFile, textOf } from '@/lib/sheets/file';
import { EVENT_NAMES } from './event';

const HELP = 'docs/operate/webhooks.md describes the file.';
const LABEL = /^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/;
const LONGEST_LEAD_MS = 30 * DAY_MS;

/** A mistyped choice is not quoted, as it may be an address on the wrong line. */
function choice<Choice extends string>(choices: readonly Choice[]): z.ZodType<Choice, string> {
  return z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(choices, { error: `must be one of ${choices.join(', ')}` }));
}

const urlSchema = z
  .string()
  .trim()
  .refine((text) => /^https?:\/\/\S+$/i.test(text) && URL.canParse(text), 'must be an http or https address')
  .transform((text) => new URL(text))
  .refine(({ username, password }) => !username && !password, 'must hold no password; use authorization');

const leadTimeSchema = z
  .string()
  .transform((text) => parseDuration(text).ms ?? Infinity)
  .refine((ms) => ms <= LONGEST_LEAD_MS, 'must be a duration of up to 30 days, such as 30m or 1d');

// Strict, because a misspelt `namespaces` would tell one team of all the others.
const webhookSchema = z.strictObject({
  name: z
    .string()
    .trim()
    .regex(/^(?!.*:\/\/)\P{Cc}{1,63}$/u, 'must be a line of up to 63 characters, and no address'),
  url: urlSchema,
  format: choice(['slack', 'cloudevents']),
  namespaces: anyOf(z.string().toLowerCase().regex(LABEL, 'must be the name of a namespace')),
  events: anyOf(choice(EVENT_NAMES)).default(EVENT_NAMES),
  leadTime: leadTimeSchema.prefault('1h'),
  authorization: z
    .string()
    .trim()
    .regex(/^[ -~]+$/, 'must be the value of a header, such as "Bearer TOKEN"')
    .optional(),
});
export type Webhook = z.output<typeof webhookSchema>;

const fileSchema = z.strictObject({
  webhooks: z
    .array(webhookSchema)
    .max(LIMITS.webhooks)
    .refine((all) => new Set(all.map(({ name }) => name)).size === all.length, 'must each have its own name'),
});

function yamlIn(file: InputFile): unknown {
  // Every value is text, so a namespace may be called 2027 or null.
  const document = parseDocument(textOf(file, 'YAML').text, { schema: 'failsafe', logLevel: 'error' });
  const [error] = document.errors;
  const fault = (cause: string): SetupError =>
    new SetupError(`${file.name} is not valid YAML: ${cause}.`, HELP);
  if (error)
    throw fault(`${error.code.toLowerCase().replaceAll('_', ' ')} on line ${error.linePos?.[0].line ?? 1}`);
  try {
    return document.toJS();
  } catch {
    throw fault('an alias cannot be resolved');
  }
}

export function parseWebhooks(file: InputFile): Webhook[] {
  const { data, error } = fileSchema.safeParse(yamlIn(file), {
    error: (issue) =>
      issue.code === 'unrecognized_keys' && issue.keys.some((key) => !/^[a-z_-]{1,20}$/i.test(key))
        ? 'has an unknown field'
        : inputMessage(issue),
  });
  if (data) return data.webhooks;
  const faults = error.issues.slice(0, 3).map(({ path, message }) => `${fieldName(path) || 'it'} ${message}`);
  throw new SetupError(`${file.name}: ${faults.join('; ')}.`, HELP);
}

export function readWebhooks({ webhooks, readOnly }: { webhooks?: string; readOnly: boolean }): Webhook[] {
  if (!webhooks) return [];
  if (webhooks.includes('://'))
    throw new SetupError('--webhooks takes the path of a file, and not an address.', HELP);
  if (readOnly)
    throw new SetupError(
      'Only the acting replica sends webhooks, and --read-only has none.',
      'Leave out --webhooks or --read-only.',
    );
  return parseWebhooks(readRegularFile('--webhooks', webhooks, LIMITS.webhookFileBytes));
}
