import { opposite } from '../chess/colour.js';
import type { Ending } from '../chess/ending.js';
import { makeFen } from '../chess/fen.js';
import type { Line } from '../chess/line.js';
import { endOf } from '../chess/line.js';
import { type SparringGame, triesAt } from '../coach/sparring/game.js';
import type { OwnRemark } from '../coach/sparring/remarks.js';
import type { EndScreen, MistakeScreen, MoveScreen } from '../coach/sparring/screen.js';
import type { SparringSummary } from '../coach/sparring/summary.js';
import { stanceWord } from './accuracyWords.js';
import { meritWords } from './explain/meritWords.js';
import { meritsText, whyOf, whyText } from './explain/why.js';
import { answerSpan, joined, moveSpan, movesSpan } from './lineWords.js';
import { gameFromUrl } from './links.js';
import { planSpan } from './planWords.js';
import { heldText } from './replies/clash.js';
import { link, type RichText, rich, strong } from './reply.js';
import { colourName, counted, percent } from './words.js';

const DRAWS: Record<Exclude<Ending, 'mate'>, string> = {
  stalemate: 'A draw by stalemate',
  repetition: 'A draw by repetition',
  fiftyMoves: 'A draw by the fifty-move rule',
  insufficientMaterial: 'A draw: nobody can mate',
};
const SHOWN_PLIES = 6;
/** Nearer than this to an even game is level. */
const LEVEL = 0.1;

export function opponentName({ opponent: { rating, prepared } }: SparringGame): string {
  return prepared
    ? `an imitation of ${prepared.name}`
    : `a player rated about ${Math.round(rating / 50) * 50}`;
}

/** Without its line, which would give away the next move of a combination. */
function remarkText(remark: OwnRemark): RichText {
  return remark.kind === 'seen'
    ? rich`Well seen: ${answerSpan(remark.ply)}.${remark.merits.length > 0 ? ` It ${meritWords(remark.merits[0])}.` : ''}`
    : rich`You played ${moveSpan(remark.ply)}, where ${heldText(remark.source, [remark.chosen])}.`;
}

export function moveParagraphs({ game, line, remark, hasSomething }: MoveScreen): RichText[] {
  const last = line.at(-1);
  const isRetry = triesAt(game, line.length) > 0;
  const prompt = hasSomething ? strong('There is something here.') : 'Your move.';
  return [
    ...(last ? [[movesSpan(line.slice(-SHOWN_PLIES))]] : []),
    ...(remark && !isRetry ? [remarkText(remark)] : []),
    rich`${last ? rich`${colourName(opposite(game.colour))} played ${moveSpan(last)}. ` : ''}${isRetry && !hasSomething ? 'Try again.' : prompt}`,
  ];
}

/** The better move is kept back until a second try has failed. */
export function isAnswerDue({ game, line }: MistakeScreen): boolean {
  return triesAt(game, line.length - 1) > 0;
}

export function mistakeParagraphs(screen: MistakeScreen): RichText[] {
  const { mistake } = screen;
  if (!mistake) return [rich`Stockfish found a mistake here, but has stopped answering.`];
  return [isAnswerDue(screen) ? whyText(mistake) : whyOf(mistake).reason];
}

export function endTitle({ game, line, summary: { ending, chance } }: EndScreen): string {
  if (ending === 'mate') return endOf(line).colourToMove === game.colour ? 'You are mated' : 'Mate: you win';
  if (ending) return DRAWS[ending];
  const move = `After move ${Math.ceil(line.length / 2)}`;
  if (chance === undefined) return move;
  return `${move} you stand ${stanceWord({ value: chance, margin: LEVEL })}: ${percent(chance)}`;
}

function wellText({ moves, alerts, best }: SparringSummary): RichText[] {
  if (moves.sound === 0) return [];
  const seen =
    alerts.seen > 0
      ? `, and you saw ${alerts.seen} of ${counted(alerts.all, 'threat or chance', 'threats and chances')}`
      : '';
  const praise = best ? rich` ${answerSpan(best.ply)} ${meritsText(best.merits.slice(0, 1))}.` : '';
  return [
    rich`${strong('What went well:')} ${moves.sound} of your ${counted(moves.judged, 'move')} held up${seen}.${praise}`,
  ];
}

function planText({ game: { colour }, summary: { plan } }: EndScreen): RichText[] {
  const [made, left] = [true, false].map((isMade) =>
    joined(
      plan.filter((each) => each.isMade === isMade).map(({ move }) => planSpan(colour, move)),
      ', ',
    ),
  );
  if (plan.length === 0) return [];
  if (made.length === 0)
    return [rich`${strong('The plan:')} you went your own way. Strong players aim for ${left}.`];
  return [
    rich`${strong('The plan:')} you followed it with ${made}.${left.length > 0 ? rich` Strong players also aim for ${left}.` : ''}`,
  ];
}

function onwardText(line: Line): RichText {
  const fen = makeFen(endOf(line));
  return rich`Go on at Lichess, against ${link('its computer', gameFromUrl(fen, 'ai'))} or ${link('a friend', gameFromUrl(fen, 'friend'))}.`;
}

export function endParagraphs(screen: EndScreen, isDrilled: boolean): RichText[] {
  const { line, summary } = screen;
  const { moment, moves, ending } = summary;
  const without = moves.judged > 0 ? 'You made no real mistake.' : 'Stockfish has judged none of your moves.';
  return [
    ...wellText(summary),
    moment
      ? rich`${strong('The moment:')} ${whyText(moment)}${isDrilled ? ' It is in your drills now.' : ''}`
      : [without],
    ...planText(screen),
    ...(ending ? [] : [onwardText(line)]),
  ];
}
