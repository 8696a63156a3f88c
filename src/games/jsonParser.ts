import { type Game, unreadableGame } from './game.js';
import { parseLichessGame } from './lichessJson.js';
import { type GameParser, MAX_GAME_CHARACTERS, OversizedGame } from './parser.js';

// A raw line break cannot be inside a JSON string, so a broken string costs only its own line.
const TOKEN = /"(?:[^"\\\n]|\\.)*(?:"|\\?$|(?=\\?\n))|[{}]|\n(?=\{")/g;

/** Lichess games as lines, as an array, or simply one object after another. */
export class JsonParser implements GameParser {
  private pending: string = '';
  private count: number = 0;
  private isInsideGame: boolean = false;
  /** A broken line falls apart into its inner objects, which must not each count as a game. */
  private isLineBroken: boolean = false;

  push(piece: string): Game[] {
    const text = this.pending + piece;
    const games: Game[] = [];
    let [depth, start, consumed] = [0, 0, 0];
    for (const { 0: token, index } of text.matchAll(TOKEN)) {
      if (token === '{' && depth++ === 0) start = index;
      // A new object at the start of a line also closes one that was cut short.
      else if (depth > 0 && (token === '\n' || (token === '}' && --depth === 0))) {
        const game = parseLichessGame(text.slice(start, index + 1), `game ${this.count + 1}`);
        const isFragment =
          game.flaw === 'unreadable' && this.isLineBroken && !text.slice(consumed, start).includes('\n');
        if (!isFragment) games.push(game);
        this.count += Number(!isFragment);
        this.isLineBroken = game.flaw === 'unreadable';
        [depth, consumed] = [0, token === '\n' ? index : index + 1];
      }
    }
    this.pending = text.slice(consumed);
    this.isInsideGame = depth > 0;
    if (this.pending.length > MAX_GAME_CHARACTERS) throw new OversizedGame();
    return games;
  }

  end(): Game[] {
    return this.isInsideGame
      ? [unreadableGame(`game ${++this.count}: the text stops in the middle of it`)]
      : [];
  }
}
