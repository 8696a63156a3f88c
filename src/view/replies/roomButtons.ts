import type { Colour } from '../../chess/colour.js';
import type { Line } from '../../chess/line.js';
import type { LineToLearn } from '../../coach/repertoire/lineToLearn.js';
import type { Room } from '../../coach/room/room.js';
import type { SharedBoard } from '../../coach/room/sharedBoard.js';
import type { Button } from '../reply.js';
import { placeButton } from './browserButtons.js';
import { buttonsHolding, MAX_BUTTON_PLIES } from './lineButtons.js';

/** The first word of a room's buttons, which belong to `/play`. Old messages keep their buttons, so these never change. */
export const ROOM_ACTIONS = {
  answer: 'ra',
  typeAnswer: 'rA',
  vote: 'rv',
  typeVote: 'rV',
  step: 'rs',
  end: 're',
  result: 'rr',
  naming: 'rn',
  level: 'rl',
  openingRound: 'ro',
  lessonRound: 'rL',
  homeworkRound: 'rh',
  game: 'rg',
} as const;

/** The same for a shared board's, which belong to `/opening`. */
export const SHARED_ACTIONS = { show: 'S', turn: 'T', type: 'Y' } as const;

function playButton(label: string, action: keyof typeof ROOM_ACTIONS, ...words: string[]): Button {
  return { label, command: 'play', state: [ROOM_ACTIONS[action], ...words], isOpen: true };
}

export function roomButton(
  label: string,
  action: keyof typeof ROOM_ACTIONS,
  { id, turn }: Room,
  ...detail: string[]
): Button {
  return playButton(label, action, String(id), String(turn), ...detail);
}

function startButtons(label: string, action: keyof typeof ROOM_ACTIONS, subject: LineToLearn): Button[] {
  return buttonsHolding(subject, (words) => playButton(label, action, subject.colour, ...words));
}

export function lessonRoundButtons(subject: LineToLearn): Button[] {
  return startButtons('Quiz the room', 'lessonRound', subject);
}

export function homeworkRoundButton(id: number): Button {
  return playButton('Quiz the room', 'homeworkRound', String(id));
}

/** None unless a button can hold the whole line. */
function fromEndButtons(
  label: string,
  action: keyof typeof ROOM_ACTIONS,
  colour: Colour,
  line: Line,
): Button[] {
  const fits = line.length > 0 && line.length <= MAX_BUTTON_PLIES;
  return fits ? startButtons(label, action, { colour, line, branchPly: 0 }) : [];
}

export function openingRoundButtons(colour: Colour, line: Line): Button[] {
  return fromEndButtons('Quiz the room', 'openingRound', colour, line);
}

export function roomGameButtons(colour: Colour, line: Line): Button[] {
  return fromEndButtons('Play it together', 'game', colour, line);
}

/** Discord refuses two buttons with one id, so `mark` tells apart those that lead to one board. */
export function sharedButtons(
  label: string,
  action: keyof typeof SHARED_ACTIONS,
  board: SharedBoard,
  mark: string = '',
): Button[] {
  const holding = (words: readonly string[]): Button => ({
    label,
    command: 'opening',
    state: [SHARED_ACTIONS[action] + board.kind[0] + mark, ...words],
    isOpen: true,
  });
  if ('place' in board)
    return [holding(placeButton(label, 'go', { ...board.place, prepKey: undefined }).state)];
  const { subject, step } = board;
  return buttonsHolding(subject, (words) => holding([subject.colour, ...words, String(step)]));
}

/** For a coach's screens. It posts the board in the channel, where any coach can step through it. */
export function showInChannelButtons(board: SharedBoard, label: string = 'Show in the channel'): Button[] {
  return sharedButtons(label, 'show', board);
}
