import { type Page, type Reply, rich } from '../view/reply.js';

const OUT_OF_DATE: Reply = { text: rich`This report is out of date, so ask for it again.` };

/** Where a command's pages come from. A button holds it after its page's id, and so outlives a restart. */
export interface Origin {
  readonly command: string;
  readonly state: readonly string[];
}

/** Completes the buttons that lead to the command's other pages. */
export function withOrigin(reply: Reply, { command, state }: Origin): Reply {
  const buttons = reply.buttons?.map((button) =>
    button.command === command ? { ...button, state: [...button.state, ...state] } : button,
  );
  return { ...reply, buttons };
}

/** With a button for each of the others that has a label. */
export function firstPage([first, ...others]: readonly Page[], origin: Origin): Reply {
  const reply = first.reply();
  const toOthers = others.flatMap(({ id, label }) =>
    label === undefined ? [] : { label, command: origin.command, state: [id] },
  );
  return withOrigin({ ...reply, buttons: [...(reply.buttons ?? []), ...toOthers] }, origin);
}

/** An empty id is the first page's. */
export function pageWithId(pages: readonly Page[], id: string, origin: Origin): Reply {
  const page = id === '' ? pages.at(0) : pages.find((each) => each.id === id);
  return page ? withOrigin(page.reply(), origin) : OUT_OF_DATE;
}
