import { endOf, nextPly } from '../../chess/line.js';
import { type Room, VOTING_MS } from '../../coach/room/room.js';
import type { GameScreen, RoomScreen } from '../../coach/room/screen.js';
import { joined, moveSpan } from '../lineWords.js';
import { type Button, link, type Reply, type RichText, rich, strong } from '../reply.js';
import { colourName, duration } from '../words.js';
import { moveMenus } from './moveMenus.js';
import { quizReply } from './quiz.js';
import { roomButton } from './roomButtons.js';
import { sparringEmbed } from './sparring.js';

const LISTED_MOVES = 5;

/** The votes are open, since the room plays as one side. Nobody's is named. */
function votingText({ room, counts, isOpen, sparring }: GameScreen): RichText {
  const due = { kind: 'time', atMs: room.dueAtMs } as const;
  if (sparring.stage === 'end') return rich`The game is over.`;
  if (sparring.stage === 'mistake')
    return rich`The move goes back for a new vote ${due}. Vote for it again, and it stands.`;
  if (counts.length === 0)
    return rich`Anybody may vote for a move. The first vote starts a clock of ${duration(VOTING_MS.game)}.`;
  const votes = counts
    .slice(0, LISTED_MOVES)
    .map(({ move, votes: count }) => rich`${moveSpan(nextPly(sparring.line, move))} (${count})`);
  return rich`Votes: ${joined(votes, ', ')}.${isOpen ? rich` The first is played ${due}.` : ''}`;
}

function gameButtons({ room, sparring: { stage } }: GameScreen): Button[] {
  if (stage === 'end') return [];
  return [
    ...(stage === 'move'
      ? [roomButton('Type a move', 'typeVote', room), roomButton('Play it now', 'step', room)]
      : [{ ...roomButton('Vote again now', 'step', room), isMain: true }]),
    roomButton('End', 'end', room),
  ];
}

function gameReply(screen: GameScreen): Reply {
  const { room, sparring } = screen;
  return {
    text: rich`${strong(`The room plays ${colourName(sparring.game.colour)}.`)} ${votingText(screen)}`,
    embeds: [sparringEmbed(sparring, false)],
    menus: sparring.stage === 'move' ? moveMenus(endOf(sparring.line), roomButton('', 'vote', room)) : [],
    buttons: gameButtons(screen),
  };
}

/** For the whole channel. */
export function roomReply(screen: RoomScreen): Reply {
  return 'quiz' in screen ? quizReply(screen) : gameReply(screen);
}

function nounOf({ activity }: Room): string {
  return activity.kind === 'quiz' ? 'round' : 'game';
}

export function startedReply(room: Room): Reply {
  const control = room.activity.kind === 'quiz' ? 'Next' : 'Play it now';
  return {
    isPrivate: true,
    text: rich`The ${nounOf(room)} is in the channel. You are its host, so ${strong(control)} and ${strong('End')} are yours to press.`,
  };
}

export function channelTakenReply(room: Room): Reply {
  const { guildId, channelId, message } = room;
  const name = `a ${nounOf(room)} under way`;
  const named = message
    ? link(name, `https://discord.com/channels/${guildId}/${channelId}/${message.id}`)
    : name;
  return {
    isPrivate: true,
    text: rich`This channel has ${named}. Join in, or start yours when it has ended.`,
    buttons: [roomButton('End it', 'end', room)],
  };
}

export function endedReply(room: Room): Reply {
  return { isPrivate: true, text: rich`The ${nounOf(room)} has ended.` };
}
