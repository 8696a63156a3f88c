import { COLOURS, type Colour } from '../chess/colour.js';
import type { Game } from './game.js';

/** Picks the games that are still worth their memory. They come in the file's order. */
export type Thinning = (
  games: readonly Game[],
  colourIn: (game: Game) => Colour | undefined,
) => readonly Game[];

interface NumberedGame {
  readonly game: Game;
  /** Its place in the file. */
  readonly number: number;
  /** The same for a game that is in the files twice. */
  readonly identity: unknown;
}

const FEWEST_TO_THIN = 2000;

/** One person's games while a file is read, thinned out whenever their number has doubled. */
export class KeptGames {
  private readonly byIdentity: Map<unknown, NumberedGame> = new Map();
  private limit: number = FEWEST_TO_THIN;

  constructor(
    private readonly isOwnName: (name: string) => boolean,
    private readonly thin: Thinning,
  ) {}

  get games(): NumberedGame[] {
    return [...this.byIdentity.values()];
  }

  /** Of two copies, the later is kept, unless only the earlier has times. */
  add({ game, number, identity }: NumberedGame): void {
    const first = this.byIdentity.get(identity);
    const losesTimes = first && !first.game.flaw && first.game.result && first.game.clocks && !game.clocks;
    if (!losesTimes) this.byIdentity.set(identity, { game, number: first?.number ?? number, identity });
    if (this.byIdentity.size >= this.limit) this.thinOut();
  }

  private thinOut(): void {
    const colourIn = ({ players }: Game): Colour | undefined =>
      COLOURS.find((colour) => this.isOwnName(players[colour].name ?? ''));
    const wanted = new Set(
      this.thin(
        this.games.map(({ game }) => game),
        colourIn,
      ),
    );
    for (const [identity, { game }] of this.byIdentity)
      if (!wanted.has(game)) this.byIdentity.delete(identity);
    this.limit = Math.max(FEWEST_TO_THIN, 2 * this.byIdentity.size);
  }
}
