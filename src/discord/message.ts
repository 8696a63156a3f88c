import {
  ActionRowBuilder,
  type APIEmbed,
  type AttachmentPayload,
  ButtonBuilder,
  ButtonStyle,
  StringSelectMenuBuilder,
} from 'discord.js';
import { distinctLabels } from '../view/buttonLabels.js';
import { renderPng } from '../view/pictures/png.js';
import { printable } from '../view/plain.js';
import type { Button, Embed, Menu, Reply } from '../view/reply.js';
import { shortened } from '../view/words.js';
import { makeButtonId } from './buttonId.js';
import { escapeText, markdownOf } from './markdown.js';

/** discord.js checks some of these, but not the total. */
const LIMITS = {
  content: 2000,
  embeds: 10,
  title: 256,
  description: 4096,
  footer: 2048,
  allEmbeds: 6000,
  altText: 1024,
  label: 80,
  buttonId: 100,
  buttons: 5,
  rows: 5,
};
const EMBED_COLOUR = 0x0072b2;

export interface Message {
  readonly content: string;
  readonly embeds: APIEmbed[];
  readonly files: AttachmentPayload[];
  readonly components: (ActionRowBuilder<ButtonBuilder> | ActionRowBuilder<StringSelectMenuBuilder>)[];
}

/** Five to a row. Discord refuses the whole message for an id that is too long or repeated, so such a button is left out. */
function toRows(buttons: readonly Button[], userId: string | undefined): ActionRowBuilder<ButtonBuilder>[] {
  const byId = new Map(buttons.map((button) => [makeButtonId(button, userId), button]));
  const kept = [...byId].filter(([id]) => id.length <= LIMITS.buttonId);
  const labels = distinctLabels(
    kept.map(([, button]) => button),
    LIMITS.label,
  );
  const rows: ButtonBuilder[][] = [];
  for (const [i, [id, { startsRow, isMain }]] of kept.entries()) {
    const built = new ButtonBuilder()
      .setStyle(isMain ? ButtonStyle.Primary : ButtonStyle.Secondary)
      .setLabel(labels[i])
      .setCustomId(id);
    const row = rows.at(-1);
    if (row && row.length < LIMITS.buttons && !startsRow) row.push(built);
    else rows.push([built]);
  }
  return rows.map((row) => new ActionRowBuilder<ButtonBuilder>().addComponents(row));
}

/** `place` tells apart the menus that have one state, since ids must differ. */
function toMenuRow(
  menu: Menu,
  place: number,
  userId: string | undefined,
): ActionRowBuilder<StringSelectMenuBuilder> {
  return new ActionRowBuilder<StringSelectMenuBuilder>().addComponents(
    new StringSelectMenuBuilder()
      .setCustomId(makeButtonId({ ...menu, state: [...menu.state, String(place)] }, userId))
      .setPlaceholder(menu.label)
      .addOptions([...menu.options]),
  );
}

/** Drops whole paragraphs from the end, so that no link or code span is cut open. */
function fitParagraphs(paragraphs: readonly string[], limit: number): string {
  const kept = [...paragraphs];
  while (kept.length > 1 && kept.join('\n').length > limit) kept.pop();
  return shortened(kept.join('\n'), limit);
}

function toEmbed(embed: Embed, budget: number): APIEmbed {
  const title = shortened(escapeText(embed.title), LIMITS.title);
  const footer = shortened(printable(embed.footer ?? ''), Math.min(LIMITS.footer, Math.floor(budget / 3)));
  const description = fitParagraphs(
    embed.paragraphs.map(markdownOf),
    Math.min(LIMITS.description, budget - title.length - footer.length),
  );
  return {
    title,
    description: description || undefined,
    color: EMBED_COLOUR,
    footer: footer ? { text: footer } : undefined,
    image: embed.picture && { url: `attachment://${embed.picture.name}.png` },
  };
}

/** Every message that the bot sends is made here, and fits Discord's limits. `userId` owns its buttons. */
export async function toMessage(
  { text = [], embeds = [], files = [], menus = [], buttons = [] }: Reply,
  userId?: string,
): Promise<Message> {
  const shown = embeds.slice(0, LIMITS.embeds);
  const pictures = shown
    .flatMap(({ picture }) => picture ?? [])
    .map(async ({ name, description, svg }) => ({
      name: `${name}.png`,
      description: shortened(printable(description), LIMITS.altText),
      attachment: await renderPng(svg),
    }));
  return {
    content: shortened(markdownOf(text), LIMITS.content),
    embeds: shown.map((embed) => toEmbed(embed, Math.floor(LIMITS.allEmbeds / shown.length))),
    files: [
      ...(await Promise.all(pictures)),
      ...files.map(({ name, text }) => ({ name, attachment: Buffer.from(text) })),
    ],
    components: [
      ...menus.map((menu, place) => toMenuRow(menu, place, userId)),
      ...toRows(buttons, userId),
    ].slice(0, LIMITS.rows),
  };
}
