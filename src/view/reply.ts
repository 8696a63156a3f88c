import type { PlacedSan } from '../chess/notation.js';
import type { Model } from '../model/model.js';
import { numberText } from './words.js';

/** A plain string is always text: each front end escapes it, so that no name can become markup. */
export type Span =
  | string
  | { readonly kind: 'strong' | 'code' | 'spoiler'; readonly text: string }
  | { readonly kind: 'link'; readonly text: string; readonly url: string }
  | { readonly kind: 'channel' | 'role' | 'user'; readonly id: string }
  /** Discord counts down to it: `in 40 seconds`. */
  | { readonly kind: 'time'; readonly atMs: number };

export type RichText = readonly Span[];

export interface Picture {
  /** A file name without its ending. */
  readonly name: string;
  readonly description: string;
  readonly svg: string;
}

export interface Embed {
  readonly title: string;
  readonly paragraphs: readonly RichText[];
  readonly picture?: Picture;
  readonly footer?: string;
}

/** What Discord and the terminal both show. */
export interface Reply {
  readonly text?: RichText;
  readonly embeds?: readonly Embed[];
  readonly files?: readonly { readonly name: string; readonly text: string }[];
  /** A row each, above the buttons. */
  readonly menus?: readonly Menu[];
  readonly buttons?: readonly Button[];
  /** For the asker's eyes only. Under a public reply, it follows in a message of its own. */
  readonly aside?: RichText;
  /** The same with the asker's private moves, which follows a public reply in place of its aside. */
  readonly ownVersion?: Reply;
  /** All of it is for the asker's eyes only, so it is never sent in public. */
  readonly isPrivate?: boolean;
  /** As a draft, it tells of work that is done, so a later failure is shown below it and not in its place. */
  readonly isFinished?: boolean;
}

/** Pressing it hands `state` back to the command. */
export interface Button {
  readonly label: string;
  /** The moves that lead to the one in its label, which tell it from another with that label. */
  readonly after?: readonly PlacedSan[];
  readonly command: string;
  readonly state: readonly string[];
  /** Anybody may press it, and not only the person who asked. */
  readonly isOpen?: boolean;
  /** On a private message, its reply replaces that message. */
  readonly isInPlace?: boolean;
  /** It begins a row, though the one before has room. */
  readonly startsRow?: boolean;
  /** The one thing to do next, which is coloured. */
  readonly isMain?: boolean;
}

/** Choosing an option is a press of that button, with the option's value as the last of its state. */
export interface Menu extends Button {
  readonly options: readonly { readonly label: string; readonly value: string }[];
}

/** A first screen is brief. The full form has the counts and the method too. */
export type Verbosity = 'brief' | 'full';

/** One screen of a report, made only when it is asked for. */
export interface Page {
  readonly id: string;
  /** Without one, only a button that another page makes leads to it. */
  readonly label?: string;
  readonly reply: () => Reply;
  /** The same with its counts and method. Discord has it behind a button, and the terminal prints it instead. */
  readonly details?: () => Reply;
  /** It gets no buttons, since the next update would replace whatever they had opened. */
  readonly isDraft?: boolean;
}

export function inFull({ reply, details = reply }: Page): Reply {
  return details();
}

/** The first is coloured, unless another is already. */
export function withMain(buttons: readonly Button[]): Button[] {
  const hasMain = buttons.some(({ isMain }) => isMain);
  return buttons.map((button, i) => (i === 0 && !hasMain ? { ...button, isMain: true } : button));
}

export function asRow(buttons: readonly Button[]): Button[] {
  return buttons.map((button, i) => ({ ...button, startsRow: i === 0 }));
}

/** The first is the reply, and buttons open the others. A page's button for its own command needs only a page's id as its state. */
export type PagesOf<Report> = (report: Report, model: Model) => Page[];

/** Builds text from a template, whose values may be numbers, spans or other text. */
export function rich(strings: TemplateStringsArray, ...values: (number | Span | RichText)[]): RichText {
  return strings
    .flatMap((text, i) => [text, values[i] ?? ''].flat())
    .map((span) => (typeof span === 'number' ? numberText(span) : span))
    .filter((span) => span !== '');
}

export function strong(text: string): Span {
  return { kind: 'strong', text };
}

/** For moves and commands. Bare, `1. e4` would be drawn as a list. */
export function code(text: string): Span {
  return { kind: 'code', text };
}

export function link(text: string, url: string): Span {
  return { kind: 'link', text, url };
}

/** Strong, and covered until it is tapped. */
export function spoiler(text: string): Span {
  return { kind: 'spoiler', text };
}
