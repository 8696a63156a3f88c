import type { Card, Line, Span } from './reply.js';

/** Control and direction characters in a name could drive the terminal, or reorder the line. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}\p{Cs}\ufffe\uffff]/gu, ' ');
}

function spanText(span: Span): string {
  if (typeof span === 'string') return span;
  if (span.kind === 'channel') return `#${span.id}`;
  return span.kind === 'link' ? `${span.text} <${span.url}>` : span.text;
}

export function plainLine(line: Line): string {
  return printable(line.map(spanText).join(''));
}

export function plainCard({ title, lines, footer }: Card): string {
  const heading = printable(title);
  return [
    heading,
    '─'.repeat(Math.min(72, heading.length)),
    ...lines.map(plainLine),
    ...(footer ? [printable(footer)] : []),
  ].join('\n');
}
