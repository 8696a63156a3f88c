import { flatMapSteps, type Steps } from '../../../base/steps.js';
import type { Colour } from '../../../chess/colour.js';
import { scoreFor, winningChance } from '../../../chess/evaluation.js';
import { movesOf } from '../../../chess/line.js';
import type { Move } from '../../../chess/move.js';
import { round } from '../../../stats/describe.js';
import { distinctBy, groupBy, rankBy } from '../../../stats/group.js';
import type { Skill } from '../../explain/skill.js';
import { plainSan } from '../../findings/finding.js';
import { type History, playerColourOf, type Suspect } from '../../findings/history.js';
import { skillIn } from '../../findings/skills.js';
import { type Structure, structureOf } from '../../plans/guide/structures.js';
import { structureIn } from '../../plans/reachedStructures.js';
import { type GameRef, gameRef } from '../../player/gameRef.js';
import { type Results, resultsOf } from '../../player/results.js';

/** One side of a pawn structure, with one colour. */
export interface StructureSide extends Pick<Structure, 'name' | 'isMirrored'> {
  readonly colour: Colour;
}

/** A mistake in one game, by the quick search. */
export interface Slip {
  /** Up to and with it. */
  readonly moves: readonly Move[];
  readonly game: GameRef;
  readonly loss: number;
  readonly skill?: Skill;
  /** Only where the game kept those pawns. */
  readonly structure?: StructureSide;
  /** The quick search's move is one that the guide names for that structure. */
  readonly missesPlan?: boolean;
}

/** What a class's lessons are chosen by. The database stores it, so its fields keep their names. */
export interface RecentPlay {
  /** On Lichess's scale. */
  readonly rating: number;
  readonly games: number;
  /** Of each skill, a game's costliest. */
  readonly slips: readonly Slip[];
  readonly structures: readonly (StructureSide & Results)[];
}

/** The same for every student, so that the busiest does not set the lesson. */
export const RECENT_GAMES = 50;
/** A position that is lost or won already teaches no opening. */
export const OPEN_CHANCES = { least: 0.35, most: 0.85 };

export function structureKey({ name, isMirrored, colour }: StructureSide): string {
  return `${colour} ${isMirrored} ${name}`;
}

function sideOf({ name, isMirrored }: Structure, colour: Colour): StructureSide {
  return { name, isMirrored, colour };
}

function wasOpen(suspect: Suspect): boolean {
  const chance = winningChance(scoreFor(playerColourOf(suspect), suspect.scan.scores[suspect.played.index]));
  return chance >= OPEN_CHANCES.least && chance <= OPEN_CHANCES.most;
}

function slipOf(suspect: Suspect): Slip {
  const { scan, line, played, loss, best } = suspect;
  const colour = playerColourOf(suspect);
  const structure = structureOf(played.before);
  const slip = {
    moves: movesOf([...line, played]),
    game: gameRef(scan.sampled),
    loss: round(loss, 3),
    skill: skillIn(suspect),
  };
  if (!structure || structure !== structureIn(scan.sampled)) return slip;
  const missesPlan = structure.note.parts.some(
    (part) => part.kind === 'plan' && part.colour === colour && part.san === plainSan(best[0]),
  );
  return { ...slip, structure: sideOf(structure, colour), missesPlan };
}

export function* recentPlayOf({ player, scans, own }: History): Steps<RecentPlay> {
  const recent = scans.slice(0, RECENT_GAMES);
  const slips = yield* flatMapSteps(recent, (scan) => {
    const suspects = own.filter((each) => each.scan === scan && wasOpen(each));
    return distinctBy(
      rankBy(suspects, ({ loss }) => loss),
      skillIn,
    ).map(slipOf);
  });
  const reached = recent.flatMap(({ sampled }) => {
    const structure = structureIn(sampled);
    return structure ? { sampled, side: sideOf(structure, sampled.colour) } : [];
  });
  return {
    rating: player.peerGroup.rating,
    games: recent.length,
    slips,
    structures: Array.from(groupBy(reached, ({ side }) => structureKey(side)).values(), (group) => ({
      ...group[0].side,
      ...resultsOf(
        player.model.expectation,
        group.map(({ sampled }) => sampled),
      ),
    })),
  };
}
