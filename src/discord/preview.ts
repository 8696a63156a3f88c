import { ButtonBuilder, ButtonStyle } from 'discord.js';
import { page } from '../view/modelPage/html.js';
import { element, type Markup } from '../view/pictures/svg.js';
import { plainText } from '../view/plain.js';
import type { Embed, Reply, RichText, Span } from '../view/reply.js';
import { type Message, toMessage } from './message.js';

/** Discord's dark theme, at the width of an embed. */
const PREVIEW_STYLE = `
  body { font: 16px/1.4 system-ui, sans-serif; background: #313338; color: #dbdee1; max-width: 36rem; margin: 2rem auto; padding: 0 1rem }
  h1, h2, h3, strong { color: #f2f3f5 }
  h2 { font-size: 1.2rem; margin: 2.5rem 0 0.3rem; padding-top: 1rem; border-top: 1px solid #3f4147 }
  a { color: #00a8fc; text-decoration: none }
  code, pre { font: 0.85em ui-monospace, monospace; background: #1e1f22; border-radius: 4px; padding: 0.1em 0.25em }
  pre { padding: 0.8rem; white-space: pre-wrap }
  article { position: relative; margin: 1rem 0; padding-left: 3.2rem }
  article::before { content: "♞"; position: absolute; left: 0; width: 2.5rem; line-height: 2.5rem; border-radius: 50%; background: #0072b2; color: white; font-size: 1.6rem; text-align: center }
  article p { margin: 0; min-height: 1.2em; overflow-wrap: anywhere }
  small, footer { color: #b5bac1; font-size: 0.75rem }
  .app { background: #5865f2; color: white; border-radius: 3px; padding: 0 0.3em; font-size: 0.65rem }
  .embed { margin: 0.3rem 0; padding: 0.6rem 1rem 0.8rem 0.8rem; background: #2b2d31; border-left: 4px solid #0072b2; border-radius: 4px; font-size: 0.875rem }
  .embed h3 { margin: 0 0 0.4rem; font-size: 1rem }
  .embed img { display: block; width: 100%; max-width: 25rem; margin: 0.8rem 0 0.5rem; border-radius: 4px }
  .row { display: flex; flex-wrap: wrap; gap: 0.5rem; margin-top: 0.4rem }
  .button { padding: 0.4rem 1rem; border-radius: 6px; background: #4e5058; color: white; font-size: 0.875rem }
  .main { background: #5865f2 }
  select { flex: 1; padding: 0.55rem; border: 0; border-radius: 6px; background: #1e1f22; color: #b5bac1; font: inherit }
  .spoiler:not(:hover, :focus) { background: #1e1f22; color: transparent }`;

function spanHtml(span: Span): Markup | string {
  if (typeof span === 'string') return span;
  switch (span.kind) {
    case 'strong':
    case 'code':
      return element(span.kind, {}, span.text);
    case 'spoiler':
      return element('strong', { class: 'spoiler', tabindex: 0 }, span.text);
    case 'link':
      return element('a', { href: span.url }, span.text);
    default:
      return plainText([span]);
  }
}

export function paragraphHtml(text: RichText): Markup {
  return element('p', {}, ...text.map(spanHtml));
}

function embedHtml({ title, paragraphs, picture, footer }: Embed, png: Buffer | undefined): Markup {
  const image =
    png &&
    element('img', { alt: picture?.description, src: `data:image/png;base64,${png.toString('base64')}` });
  return element(
    'div',
    { class: 'embed' },
    element('h3', {}, title),
    ...paragraphs.map(paragraphHtml),
    // HTML has no end tag for an image.
    ...(image ? [{ xml: image.xml.replace(/<\/img>$/, '') }] : []),
    ...(footer ? [element('footer', {}, footer)] : []),
  );
}

function controlHtml(control: Message['components'][number]['components'][number]): Markup {
  if (control instanceof ButtonBuilder) {
    const { data } = control;
    const label = ('label' in data && data.label) || '';
    return element('span', { class: data.style === ButtonStyle.Primary ? 'button main' : 'button' }, label);
  }
  const labels = [control.data.placeholder, ...control.options.map(({ data }) => data.label)];
  return element('select', {}, ...labels.map((label = '') => element('option', {}, label)));
}

interface Preview {
  readonly html: Markup;
  /** One for each embed that has a picture. */
  readonly pictures: readonly Buffer[];
}

/** A reply as Discord would show it. Its pictures and its rows of buttons are those of the message that the bot sends. */
export async function previewOf(reply: Reply, command: string): Promise<Preview> {
  const { files, components } = await toMessage(reply);
  const { text, embeds = [], isPrivate } = reply;
  const pngs = embeds.map(({ picture }) => {
    const attachment = files.find(({ name }) => name === `${picture?.name}.png`)?.attachment;
    return Buffer.isBuffer(attachment) ? attachment : undefined;
  });
  const html = element(
    'article',
    {},
    element(
      'header',
      {},
      element('strong', {}, 'Tabiya '),
      element('span', { class: 'app' }, 'APP'),
      element('small', {}, ` ${command}`),
    ),
    ...(text ? [paragraphHtml(text)] : []),
    ...embeds.map((embed, i) => embedHtml(embed, pngs[i])),
    ...components.map((row) => element('div', { class: 'row' }, ...row.components.map(controlHtml))),
    ...(isPrivate ? [element('small', {}, 'Only you can see this')] : []),
  );
  return { html, pictures: pngs.flatMap((png) => png ?? []) };
}

export function previewPage(title: string, content: readonly Markup[]): string {
  return page(title, content, PREVIEW_STYLE);
}
