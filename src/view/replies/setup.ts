import type { GuildSettings } from '../../coach/leaderboard/settings.js';
import { code, type Reply, rich } from '../reply.js';
import { countedGames } from './leaderboard.js';

export const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];

export function setupReply(
  { channelId = '', weekday, hour, timeZone, speed, needsProof }: GuildSettings,
  { isOverdue, readsHistory }: { isOverdue: boolean; readsHistory: boolean },
): Reply {
  const when = `${WEEKDAYS[weekday]}s at ${String(hour).padStart(2, '0')}:00, ${timeZone} time`;
  return {
    cards: [
      {
        title: 'The weekly leaderboard',
        paragraphs: [
          rich`It is posted in ${{ kind: 'channel', id: channelId }} on ${when}.${isOverdue ? " This week's is due, and follows within a quarter of an hour." : ''}`,
          rich`It ranks ${needsProof ? 'proven' : 'all linked'} accounts on their ${countedGames(speed)}.`,
          rich`Members use ${code('/link')} and press the button to join. ${code('/remove')} takes an entry off.`,
          ...(readsHistory
            ? []
            : [
                rich`Also give the bot Read Message History there: after a crash, it is how the bot sees whether a post went out.`,
              ]),
        ],
      },
    ],
  };
}
