import { WEEKDAYS } from '../../base/calendar.js';
import type { GuildSettings } from '../../coach/club/leaderboard/settings.js';
import { type Button, code, type Reply, type RichText, rich } from '../reply.js';
import { hourWords } from '../words.js';
import { countedGames } from './leaderboard.js';

function coachesText(roleId: string | undefined): RichText {
  return roleId
    ? rich`${code('/class')} is for those with Manage Server or the role ${{ kind: 'role', id: roleId }}.`
    : rich`${code('/class')} is for those with Manage Server; the ${code('coach')} option adds a role.`;
}

function roleButtons(roleId: string | undefined): Button[] {
  return roleId ? [{ label: 'Drop the role for coaches', command: 'setup', state: ['dropRole'] }] : [];
}

export function classRoleReply(roleId: string | undefined): Reply {
  return { text: coachesText(roleId), buttons: roleButtons(roleId) };
}

export function setupReply(
  { channelId = '', weekday, hour, timeZone, speed, needsProof, classRoleId }: GuildSettings,
  { isOverdue, readsHistory }: { isOverdue: boolean; readsHistory: boolean },
): Reply {
  const when = `${WEEKDAYS[weekday]}s at ${hourWords(hour, timeZone)}`;
  return {
    embeds: [
      {
        title: 'The weekly leaderboard',
        paragraphs: [
          rich`It is posted in ${{ kind: 'channel', id: channelId }} on ${when}.${isOverdue ? " This week's is due, and follows within a quarter of an hour." : ''}`,
          rich`It ranks ${needsProof ? 'proven' : 'all linked'} accounts on their ${countedGames(speed)}.`,
          rich`Members use ${code('/link')} and press the button to join. ${code('/remove')} takes an entry off.`,
          coachesText(classRoleId),
          ...(readsHistory
            ? []
            : [
                rich`Also give the bot Read Message History there: after a crash, it is how the bot sees whether a post went out.`,
              ]),
        ],
      },
    ],
    buttons: roleButtons(classRoleId),
  };
}
