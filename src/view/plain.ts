import type { Embed, RichText, Span } from './reply.js';

/** Control and direction characters in a name could drive the terminal, or reorder the line. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}\p{Cs}\ufffe\uffff]/gu, ' ');
}

function spanText(span: Span): string {
  if (typeof span === 'string') return span;
  if (span.kind === 'time') return `at ${new Date(span.atMs).toISOString()}`;
  if ('id' in span) return `${span.kind} ${span.id}`;
  return span.kind === 'link' ? `${span.text} <${span.url}>` : span.text;
}

export function plainText(text: RichText): string {
  return printable(text.map(spanText).join(''));
}

export function plainEmbed({ title, paragraphs, footer }: Embed): string {
  const heading = printable(title);
  return [
    heading,
    '─'.repeat(Math.min(72, heading.length)),
    ...paragraphs.map(plainText),
    ...(footer ? [printable(footer)] : []),
  ].join('\n');
}
