import type { GuildSettings, Trouble } from '../../coach/leaderboard/settings.js';
import { code, type Line, line, type Reply } from '../reply.js';
import { countedGames } from './leaderboard.js';

export const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];

export const TROUBLE_LINES: Record<Trouble, Line> = {
  channelGone: line`The channel for the weekly post is gone, so choose another with ${code('/setup')}.`,
  noPermission: line`The bot may no longer post in the weekly channel. ${code('/setup')} there says what is missing.`,
};

export function setupReply(
  { channelId = '', weekday, hour, timeZone, speed, needsProof }: GuildSettings,
  { isOverdue, readsHistory }: { isOverdue: boolean; readsHistory: boolean },
): Reply {
  const when = `${WEEKDAYS[weekday]}s at ${String(hour).padStart(2, '0')}:00, ${timeZone} time`;
  return {
    cards: [
      {
        title: 'The weekly leaderboard',
        lines: [
          line`It is posted in ${{ kind: 'channel', id: channelId }} on ${when}.${isOverdue ? " This week's is due, and follows within a quarter of an hour." : ''}`,
          line`It ranks ${needsProof ? 'proven' : 'all linked'} accounts on their ${countedGames(speed)}.`,
          line`Members use ${code('/link')} and press the button to join. ${code('/remove')} takes an entry off.`,
          ...(readsHistory
            ? []
            : [
                line`Also give the bot Read Message History there: after a crash, it is how the bot sees whether a post went out.`,
              ]),
        ],
      },
    ],
  };
}
