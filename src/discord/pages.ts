import { type Button, type Page, type Reply, rich, withMain } from '../view/reply.js';

const OUT_OF_DATE: Reply = { text: rich`This report is out of date, so ask for it again.` };

/** Where a command's pages come from. A button holds it after its page's id, and so outlives a restart. */
export interface PageOrigin {
  readonly command: string;
  readonly state: readonly string[];
}

/** Completes the buttons that lead to the command's other pages. */
export function withOrigin(reply: Reply, { command, state }: PageOrigin): Reply {
  const buttons = reply.buttons?.map((button) =>
    button.command === command ? { ...button, state: [...button.state, ...state] } : button,
  );
  return { ...reply, buttons };
}

/** It follows a page's id. Old messages keep their buttons, so it never changes. */
const DETAILS = '~';

/** With one main button, and last the one for its details. */
export function pageReply(page: Page, command: string, more: readonly Button[] = []): Reply {
  const reply = page.reply();
  if (page.isDraft) return { ...reply, buttons: [] };
  const details = page.details ? [{ label: 'Details', command, state: [page.id + DETAILS] }] : [];
  return { ...reply, buttons: withMain([...(reply.buttons ?? []), ...more, ...details]) };
}

/** With a button for each of the others that has a label. */
export function firstPage([first, ...others]: readonly Page[], origin: PageOrigin): Reply {
  const toOthers = others.flatMap(({ id, label }) =>
    label === undefined ? [] : { label, command: origin.command, state: [id] },
  );
  return withOrigin(pageReply(first, origin.command, toOthers), origin);
}

/** The pictures, files and buttons are on the message above. */
function wordsOnly({ text, embeds }: Reply): Reply {
  return { text, embeds: embeds?.map((embed) => ({ ...embed, picture: undefined })) };
}

/** An empty id is the first page's. */
export function pageWithId(pages: readonly Page[], id: string, origin: PageOrigin): Reply {
  const details = pages.find((each) => each.id + DETAILS === id)?.details;
  if (details) return wordsOnly(details());
  const page = id === '' ? pages.at(0) : pages.find((each) => each.id === id);
  return page ? withOrigin(pageReply(page, origin.command), origin) : OUT_OF_DATE;
}
