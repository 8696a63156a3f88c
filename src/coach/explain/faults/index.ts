import type { Continuation } from '../alternatives.js';
import { hasMove } from '../alternatives.js';
import type { Claim } from '../claim.js';
import { firstOf } from '../claim.js';
import { type Idea, ideasOf } from '../ideas/index.js';
import { blocks } from './blocks.js';
import { allowsPush, releasesTension } from './centre.js';
import {
  allowsBlow,
  allowsFork,
  allowsPreventable,
  delays,
  givesUpInitiative,
  ignoresThreat,
  missesPawnPlay,
  missesTempo,
} from './chances.js';
import { doublesOwnPawns, givesUpBishopPair, helpfulTrade } from './exchanges.js';
import { allowsAttack, loosensKing, losesCastling } from './king.js';
import { allowsTempo, losesTime, slowMove, wastesMove } from './time.js';

type Detector<Found> = (played: Continuation, better: Continuation) => Found | undefined;

/** Only what shows after the played move and not after the better one, and rests on a move that the better line lacks. */
function contrasted<Found extends Claim>(detect: Detector<Found>): Detector<Found> {
  return (played: Continuation, better: Continuation): Found | undefined => {
    const found = detect(played, better);
    return found && !hasMove(better, found.ply) && !detect(better, played) ? found : undefined;
  };
}

/** Only where it follows at once: with the reply, or the recapture after that. */
function immediate<Found extends Claim>(detect: Detector<Found>): Detector<Found> {
  return (played: Continuation, better: Continuation): Found | undefined => {
    const found = detect(played, better);
    return found && found.proof.length <= 3 ? found : undefined;
  };
}

const ACTIVE: readonly Idea['kind'][] = [
  'forks',
  'gainsTime',
  'threatens',
  'chases',
  'centreBreak',
  'takesCentre',
  'castles',
  'develops',
  'fianchetto',
  'bishopBeforePawn',
];

/** Every sound move allows something, so this counts only against one that does nothing active itself. */
function afterIdleMove<Found>(detect: Detector<Found>): Detector<Found> {
  return (played: Continuation, better: Continuation): Found | undefined =>
    ideasOf(played.own[0]).some(({ kind }) => ACTIVE.includes(kind)) ? undefined : detect(played, better);
}

/** In the order in which a coach would say them: what the move itself does wrong, what it misses, and what may come of it. */
const DETECTORS = [
  contrasted(allowsFork),
  ignoresThreat,
  contrasted(loosensKing),
  contrasted(allowsAttack),
  contrasted(losesCastling),
  immediate(contrasted(losesTime)),
  immediate(contrasted(givesUpBishopPair)),
  helpfulTrade,
  immediate(contrasted(wastesMove)),
  contrasted(blocks),
  missesTempo,
  missesPawnPlay,
  immediate(contrasted(doublesOwnPawns)),
  contrasted(allowsTempo),
  contrasted(losesTime),
  contrasted(releasesTension),
  afterIdleMove(contrasted(allowsPreventable)),
  slowMove,
  afterIdleMove(contrasted(allowsPush)),
  contrasted(wastesMove),
  delays,
  contrasted(givesUpBishopPair),
  contrasted(givesUpInitiative),
  contrasted(doublesOwnPawns),
  allowsBlow,
];

export type PositionalFault = NonNullable<ReturnType<(typeof DETECTORS)[number]>>;

/** All that hold, the weightiest first, each found only when it is asked for. A kind may come twice. */
export function* positionalFaults(played: Continuation, better: Continuation): Generator<PositionalFault> {
  for (const detect of DETECTORS) {
    const fault = detect(played, better);
    if (fault) yield fault;
  }
}

const WORTH_ADDING = [
  contrasted(loosensKing),
  contrasted(allowsAttack),
  contrasted(losesCastling),
  contrasted(blocks),
];

/** One that is worth saying beside another. */
export function secondFault(played: Continuation, better: Continuation): PositionalFault | undefined {
  return firstOf(WORTH_ADDING, (detect): PositionalFault | undefined => detect(played, better));
}
