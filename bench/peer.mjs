// Reads a PGN file as a user of another library would: node peer.mjs chess.js|chessops FILE
import { createReadStream, readFileSync } from 'node:fs';

const [library, file] = process.argv.slice(2);

if (library === 'chess.js') {
  const { Chess } = await import('chess.js');
  for (const game of readFileSync(file, 'utf8').split(/\n\n(?=\[Event )/)) new Chess().loadPgn(game);
} else {
  const { PgnParser, startingPosition } = await import('chessops/pgn');
  const { parseSan } = await import('chessops/san');
  const parser = new PgnParser(({ headers, moves }) => {
    const position = startingPosition(headers).unwrap();
    for (const { san } of [...moves.mainline()].slice(0, 40)) position.play(parseSan(position, san));
  });
  for await (const text of createReadStream(file, 'utf8')) parser.parse(text, { stream: true });
  parser.parse('');
}
