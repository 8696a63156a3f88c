import type { PlayerSummary } from '../../coach/player/roster.js';
import type { Game } from '../../games/game.js';
import { moveSeconds } from '../../games/moveTimes.js';
import { expectedScore, situationsOf } from '../../model/clock/outcome.js';
import { hasClocks } from '../../model/clock/playerClock.js';
import type { Model } from '../../model/model.js';
import { round } from '../../stats/describe.js';
import { CONTROL_NOTES } from '../words.js';

export function gameJson({ outcome }: Model, game: Game): object {
  if (game.flaw) return { skipped: game.flaw, detail: game.flawDetail };
  if (game.ending === 'forfeit') return { skipped: 'unplayed' };
  return {
    eco: game.opening?.eco ?? null,
    opening: game.opening?.name ?? null,
    plies: game.moves.length,
    caveat: game.caveat,
    isOverTheBoard: game.isOverTheBoard ?? false,
    speed: game.speed ?? null,
    timeControl: game.timeControl ?? null,
    controlNote: game.controlNote && CONTROL_NOTES[game.controlNote],
    moveSeconds: moveSeconds(game),
    expectedScore: situationsOf(game).map(
      (situation) => situation && round(expectedScore(hasClocks(game) ? outcome : undefined, situation), 4),
    ),
  };
}

export function playerJson(summary: PlayerSummary): object {
  const { player, games, fitness, fitnessInterval, level, levelInterval, forecast } = summary;
  return { player, games, fitness, fitnessInterval, level, levelInterval, forecast };
}
