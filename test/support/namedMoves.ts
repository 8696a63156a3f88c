import { numberedMove } from '../../src/chess/notation.js';
import { groupBy } from '../../src/stats/group.js';

const ownPlies = (colour, line) => line.filter(({ before }) => before.colourToMove === colour);
const on = (screen, plies) => plies.filter(Boolean).map((ply) => ({ screen, ply }));
const moveToLearn = ({ subject }) => subject?.line[subject.branchPly];

/** A second weapon is offered beside the usual move, which is the one that its screen names there. */
function inSuggestion({ colour, line, branchPly, isSecondWeapon, present, replies }) {
  const [branch, ...later] = ownPlies(colour, line.slice(branchPly));
  return [
    isSecondWeapon ? present.ply : branch,
    ...later,
    ...(replies?.likely ?? []).map(({ answer }) => answer),
  ];
}

/** Each move that a report tells the player to play, with its screen. */
export function namedMoves({ repertoire, suggestions, cards, profile, comparison, mistakes, reviews = [] }) {
  const weak = [...repertoire.leaks, ...repertoire.watch];
  const longThink = profile?.findings.find((finding) => finding.longThink)?.longThink;
  const prepared = Object.values(comparison.preparation).flatMap(({ meetings, targets }) => [
    ...meetings,
    ...targets,
  ]);
  return [
    ...on(
      'leaks',
      weak.map(({ correction }) => correction?.better),
    ),
    ...on('goal', weak.map(moveToLearn)),
    ...on('gaps', repertoire.gaps.map(moveToLearn)),
    ...on('map', repertoire.suggested.flatMap(inSuggestion)),
    ...on(
      'suggest',
      suggestions.flatMap((report) => (report.starter ?? report.suggestions).flatMap(inSuggestion)),
    ),
    ...on(
      'drill',
      cards.map(({ answer }) => answer),
    ),
    ...on('timeprofile', [longThink?.answer, longThink?.warning?.better]),
    ...on(
      'compare',
      prepared.map(({ warning }) => warning?.better),
    ),
    ...on(
      'review',
      reviews.flatMap(({ colour, moments, openingMistake }) =>
        [openingMistake, ...moments.filter(({ mover }) => mover === colour)].map(
          (each) => each?.mistake?.better,
        ),
      ),
    ),
    ...on(
      'mistakes',
      // A gambit's page gives the engine's view of it, and leaves the choice to the player.
      (mistakes?.findings ?? [])
        .filter(({ kind }) => kind !== 'gambit')
        .flatMap((finding) => finding.mistakes.map(({ better }) => better)),
    ),
    ...on(
      'repair first',
      suggestions.map(({ repair }) => repair?.better),
    ),
  ];
}

/**
 * Positions with two different named moves; suggestions that go through a move that a leak or a gap replaces;
 * and second weapons where the page of leaks names a move. The first three reports are on the same games.
 */
export function contradictions(reports) {
  const named = namedMoves(reports);
  const replaced = named.filter(({ screen }) => screen === 'leaks' || screen === 'gaps');
  const onLeaksPage = named.filter(({ screen }) => ['leaks', 'gaps', 'goal'].includes(screen));
  const offered = reports.suggestions
    .slice(0, 3)
    .flatMap(({ suggestions }) => suggestions)
    .flatMap(({ line, branchPly }) => on('a new move', [line[branchPly]]))
    .filter(({ ply }) => onLeaksPage.some((each) => each.ply.before.key() === ply.before.key()));
  const passed = reports.suggestions
    .flatMap(({ suggestions }) => suggestions)
    .flatMap(({ colour, line, branchPly }) =>
      on('the way to a suggestion', ownPlies(colour, line.slice(0, branchPly))),
    )
    .filter(({ ply }) => replaced.some((each) => each.ply.before.key() === ply.before.key()));
  return [...groupBy([...named, ...passed, ...offered], ({ ply }) => ply.before.key()).values()]
    .filter((same) => new Set(same.map(({ ply }) => ply.move)).size > 1)
    .map((same) => [...new Set(same.map(({ screen, ply }) => `${screen}: ${numberedMove(ply)}`))]);
}
