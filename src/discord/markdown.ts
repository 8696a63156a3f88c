import { printable } from '../view/plain.js';
import type { RichText, Span } from '../view/reply.js';

/** Neither a mention nor an address. */
function inert(text: string): string {
  return printable(text).replace(/@|:(?=\/\/)/g, '$&\u200b');
}

/** discord.js's `escapeMarkdown` lets headings, lists, masked links and mentions through. */
export function escapeText(text: string): string {
  return inert(text)
    .replace(/[\\*_~`|<>[\]#]/g, '\\$&')
    .replace(
      /^(\s*)(-|\d+\.)(?=\s)/,
      (_, indent: string, mark: string) => `${indent}${mark.slice(0, -1)}\\${mark.at(-1)}`,
    );
}

/** From an ASCII sign to its full-width twin, which means nothing to Discord. */
const FULL_WIDTH_OFFSET = 0xfee0;

/** Inside a link's label, Discord shows a backslash instead of obeying it. */
function safeLabel(text: string): string {
  return inert(text).replace(/[\\*_~`|<>[\]]/g, (sign) =>
    String.fromCharCode(sign.charCodeAt(0) + FULL_WIDTH_OFFSET),
  );
}

function spanMarkdown(span: Span): string {
  if (typeof span === 'string') return escapeText(span);
  switch (span.kind) {
    case 'strong':
      return `**${escapeText(span.text)}**`;
    case 'spoiler':
      return `||**${escapeText(span.text)}**||`;
    case 'code':
      return `\`${printable(span.text).replaceAll('`', "'")}\``;
    case 'link':
      return `[${safeLabel(span.text)}](${span.url.replaceAll(')', '%29')})`;
    case 'channel':
      return `<#${span.id}>`;
    case 'role':
      return `<@&${span.id}>`;
    case 'user':
      return `<@${span.id}>`;
    case 'time':
      return `<t:${Math.floor(span.atMs / 1000)}:R>`;
  }
}

export function markdownOf(text: RichText): string {
  return text.map(spanMarkdown).join('');
}
