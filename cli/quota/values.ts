// The flags that set a queue's values.

import { type Command, InvalidArgumentError, Option } from 'commander';
import { readSetting } from '@/lib/client/quota-form';
import type { RequestedChange } from '@/lib/model/quota/change';
import { FIGURE_FIELDS, FIGURES, type Setting, SETTING_FIELDS, SETTINGS } from '@/lib/model/quota/vocabulary';
import { Failure } from '../failure';
import { nonEmpty } from '../options';

export type Values = Omit<RequestedChange, 'queue'>;
export type ValueFlags = Partial<Record<keyof Values, string | number>>;

const UNSET = /^(unlimited|unset|no[ -]?limit)$/i;

export function flagOf(field: string): string {
  return `--${field.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

function settingOption(field: Setting): Option {
  const { label, options } = SETTINGS[field];
  const isName = field === 'cohort' || field === 'parent';
  const hint = options ? `: ${options.join(', ')}` : isName ? ', or "unset"' : '';
  return new Option(
    `${flagOf(field)} <${options ? 'policy' : isName ? 'name' : 'number'}>`,
    label.toLowerCase() + hint,
  ).argParser((text) => {
    const chosen = options?.find((one) => one.toLowerCase() === text.trim().toLowerCase());
    const { value, error } = readSetting(field, nonEmpty(text));
    if (error || (options && !chosen))
      throw new InvalidArgumentError(error ?? `The choices are ${options?.join(', ')}.`);
    return chosen ?? value;
  });
}

export function withSettingOptions(command: Command): Command {
  for (const field of SETTING_FIELDS) command.addOption(settingOption(field).helpGroup('Settings:'));
  return command;
}

export function withFigureOptions(command: Command): Command {
  for (const field of FIGURE_FIELDS) {
    const { label, absent } = FIGURES[field];
    const hint = absent ? `, or "${absent === 'no limit' ? 'unlimited' : 'unset'}"` : '';
    command.addOption(
      new Option(`${flagOf(field)} <amount>`, label.toLowerCase() + hint)
        .argParser(nonEmpty)
        .helpGroup('Figures:'),
    );
  }
  return command;
}

export function valuesOf(flags: ValueFlags): Values {
  const given = [...FIGURE_FIELDS, ...SETTING_FIELDS].flatMap((field) => {
    const value = flags[field];
    if (value === undefined) return [];
    if (field in FIGURES && /^none$/i.test(String(value).trim()))
      throw new Failure('usage', `${flagOf(field)}: "none" is ambiguous. Type 0, or unlimited.`);
    return [[field, UNSET.test(String(value).trim()) ? null : value]];
  });
  return Object.fromEntries(given) as Values;
}
