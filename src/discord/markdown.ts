import { printable } from '../view/plain.js';
import type { Line, Span } from '../view/reply.js';

/** discord.js's `escapeMarkdown` lets headings, lists, masked links and mentions through. */
export function escapeText(text: string): string {
  return printable(text)
    .replace(/[\\*_~`|<>[\]#]/g, '\\$&')
    .replace(
      /^(\s*)(-|\d+\.)(?=\s)/,
      (_, indent: string, mark: string) => `${indent}${mark.slice(0, -1)}\\${mark.at(-1)}`,
    )
    .replace(/@|:(?=\/\/)/g, '$&\u200b');
}

function spanMarkdown(span: Span): string {
  if (typeof span === 'string') return escapeText(span);
  switch (span.kind) {
    case 'strong':
      return `**${escapeText(span.text)}**`;
    case 'code':
      return `\`${printable(span.text).replaceAll('`', "'")}\``;
    case 'link':
      return `[${escapeText(span.text)}](${span.url})`;
    case 'channel':
      return `<#${span.id}>`;
  }
}

export function lineMarkdown(line: Line): string {
  return line.map(spanMarkdown).join('');
}
