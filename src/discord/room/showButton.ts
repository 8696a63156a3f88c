import type { SharedBoard } from '../../coach/room/sharedBoard.js';
import { showInChannelButtons } from '../../view/replies/roomButtons.js';
import type { Reply } from '../../view/reply.js';
import { type Context, isCoach } from '../command.js';

/** A coach also gets the button that shows this board in the channel. */
export function withShowButton({ services, interaction }: Context, board: SharedBoard, reply: Reply): Reply {
  const { embeds, buttons = [] } = reply;
  if (!embeds || !isCoach(services, interaction)) return reply;
  // The last of the browser's rows is often full, and there is no room for another.
  const lastRow = buttons.findLastIndex(({ startsRow }) => startsRow);
  const at = lastRow > 0 ? lastRow : buttons.length;
  return { ...reply, buttons: buttons.toSpliced(at, 0, ...showInChannelButtons(board)) };
}
