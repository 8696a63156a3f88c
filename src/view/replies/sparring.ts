import { moverAt } from '../../chess/colour.js';
import { endingOf } from '../../chess/ending.js';
import { endOf, lineOf, openingNameOf } from '../../chess/line.js';
import { numberedMove } from '../../chess/notation.js';
import type { KeptGame, SparringGame } from '../../coach/sparring/game.js';
import type { EndScreen, MistakeScreen, MoveScreen, SparringScreen } from '../../coach/sparring/screen.js';
import { type Variation, writeChapter } from '../../games/pgn/writeChapter.js';
import { mistakeMarks, refutationMarks } from '../explain/claimMarks.js';
import { mistakePicture } from '../explain/mistakeView.js';
import { briefName } from '../lineWords.js';
import { boardPicture } from '../pictures/board.js';
import { MARKS_LEGEND } from '../pictures/marks.js';
import { type Button, type Embed, type Reply, rich } from '../reply.js';
import {
  endParagraphs,
  endTitle,
  isAnswerDue,
  mistakeParagraphs,
  moveParagraphs,
  opponentName,
} from '../sparringWords.js';
import { colourName } from '../words.js';
import { moveMenus } from './moveMenus.js';
import { SPARRING_ACTIONS } from './sparringButtons.js';

function moveEmbed(screen: MoveScreen): Embed {
  const { game, line, engine } = screen;
  const opening = briefName(openingNameOf(line));
  const silence = engine ? ' Stockfish is not running, so no move is judged.' : '';
  return {
    title: `${colourName(game.colour)} to move${opening ? `: ${opening}` : ''}`,
    paragraphs: moveParagraphs(screen),
    picture: boardPicture('play', line, game.colour),
    footer: `Against ${opponentName(game)}.${silence}`,
  };
}

function mistakeEmbed(screen: MistakeScreen): Embed {
  const { game, line, mistake } = screen;
  return {
    title: `Look again at ${numberedMove(line[line.length - 1])}`,
    paragraphs: mistakeParagraphs(screen),
    picture:
      mistake && isAnswerDue(screen)
        ? boardPicture('play', mistake.line, game.colour, mistakeMarks(mistake))
        : boardPicture('play', line, game.colour, mistake && refutationMarks(mistake)),
  };
}

function endEmbed(screen: EndScreen, isDrilled: boolean): Embed {
  const { game, line, summary } = screen;
  const { moment } = summary;
  return {
    title: endTitle(screen),
    paragraphs: endParagraphs(screen, isDrilled),
    picture: moment ? mistakePicture('play', moment) : boardPicture('play', line, game.colour),
    footer: moment && MARKS_LEGEND,
  };
}

/** `isDrilled` if the moment that mattered has joined the member's drills. */
export function sparringEmbed(screen: SparringScreen, isDrilled: boolean): Embed {
  if (screen.stage === 'end') return endEmbed(screen, isDrilled);
  return screen.stage === 'move' ? moveEmbed(screen) : mistakeEmbed(screen);
}

export function sparringReply({
  id,
  version,
  screen,
}: Omit<KeptGame, 'game'> & { readonly screen: SparringScreen }): Reply {
  const button = (
    label: string,
    action: keyof typeof SPARRING_ACTIONS,
    more: Partial<Button> = {},
  ): Button => ({
    label,
    command: 'play',
    state: [SPARRING_ACTIONS[action], String(id), String(version)],
    isInPlace: true,
    ...more,
  });
  const reply = { isPrivate: true, embeds: [sparringEmbed(screen, true)] };
  switch (screen.stage) {
    case 'move':
      return {
        ...reply,
        menus: moveMenus(endOf(screen.line), button('', 'move')),
        buttons: [
          button('Type a move', 'type'),
          button(screen.game.isQuiet ? 'Remarks on' : 'Quiet', 'quiet'),
          button('End', 'end'),
        ],
      };
    case 'mistake':
      return {
        ...reply,
        buttons: [button('Try again', 'takeBack', { isMain: true }), button('Keep my move', 'keep')],
      };
    case 'end':
      return {
        ...reply,
        buttons: [
          ...(screen.summary.ending ? [] : [button('Play on', 'playOn')]),
          button('New game', 'again', { isMain: true, isInPlace: false }),
          button('PGN', 'pgn', { isInPlace: false }),
        ],
      };
  }
}

/** The moves that were taken back are variations. */
export function sparringPgn(player: string, game: SparringGame): string {
  const { colour, moves, takenBack } = game;
  const line = lineOf(moves);
  const tried = (index: number): Variation[] =>
    [
      ...new Set(
        takenBack
          .filter((each) => each.index === index && each.move !== moves[index])
          .map(({ move }) => move),
      ),
    ].map((move) => ({
      ply: lineOf([...moves.slice(0, index), move])[index],
      comment: 'Taken back',
      next: [],
    }));
  const variations = line.reduceRight(
    (next: readonly Variation[], ply) => [{ ply, next }, ...tried(ply.index)],
    [],
  );
  const ending = endingOf(line);
  const won = moverAt(line.length) === 'black' ? '1-0' : '0-1';
  const result = ending && (ending === 'mate' ? won : '1/2-1/2');
  return writeChapter({
    title: `Sparring against ${opponentName(game)}`,
    player,
    colour,
    variations,
    result,
  });
}

export function sparringPgnReply(player: string, game: SparringGame): Reply {
  return {
    isPrivate: true,
    text: rich`Your game.`,
    files: [{ name: 'sparring.pgn', text: sparringPgn(player, game) }],
  };
}
