import { Failure } from '../problem.js';
import { fitOutcome } from './clock/outcome.js';
import { fitCodes } from './codes.js';
import type { Corpus } from './corpus/corpus.js';
import { poolOf } from './corpus/table.js';
import { DEFAULT_FILTERS, type Filters } from './filters.js';
import { MODEL_FORMAT, MODEL_VERSION, type Model } from './model.js';
import { fitMap } from './network/map.js';
import { fitHabits, fitScales } from './parts.js';
import { averageRepertoire, REPERTOIRE_BANDS } from './repertoires.js';
import { fitTheory } from './theory.js';
import { fitPeerTables } from './tree/fit.js';
import { moveTreeOf } from './tree/tree.js';
import { NO_VETTING } from './tree/vetting.js';

/** The model comes without the engine's verdicts. */
export function fitModel(corpus: Corpus, filters: Filters = DEFAULT_FILTERS): Model {
  const table = corpus.games.table();
  const [onlineGames, boardGames] = [poolOf(table, 'online'), poolOf(table, 'board')];
  let online = fitHabits(onlineGames, filters.networks.online);
  const board = fitHabits(boardGames, filters.networks.board);
  if (!online && !board && filters === DEFAULT_FILTERS) {
    // A club's file has few regulars; a rough network serves it better than none.
    filters = { ...filters, networks: { ...filters.networks, online: { minGames: 2 } } };
    online = fitHabits(table, filters.networks.online);
  }
  // Masters keep to their systems, so their network has the clearer communities.
  const mapped = board ?? online;
  if (!mapped) throw new Failure({ kind: 'tooLittleToFit', games: table.size, preset: filters.preset });

  // Reports are for online players, so their games set the scales unless they are very few.
  const isOnline = onlineGames.size >= table.size / 20;
  const scales = fitScales(isOnline ? onlineGames : table, filters);
  const masters = isOnline && boardGames.size > 0 ? fitPeerTables(boardGames, scales.expectation) : undefined;
  const codes = fitCodes(table);
  return {
    format: MODEL_FORMAT,
    version: MODEL_VERSION,
    sources: corpus.sources,
    filters,
    counts: { games: table.size, players: table.names.length, playerShare: corpus.games.playerShare },
    online,
    board,
    codes,
    map: fitMap(board ? 'board' : 'online', mapped.network.neighbours, codes),
    ...scales,
    masters,
    vetting: NO_VETTING,
    theory: fitTheory(table, moveTreeOf({ peers: scales.peers, masters })),
    repertoires: [
      ...REPERTOIRE_BANDS.flatMap((band) => averageRepertoire(onlineGames, filters.controls, band)),
      ...averageRepertoire(boardGames, filters.networks.board),
    ],
    clock: corpus.clocks.model(),
    outcome: fitOutcome(corpus.clocks.scoredGames),
  };
}
