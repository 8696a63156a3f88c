/** Each is far above what people bring. docs/files.md lists them. */

/** A hundred times the longest annotated game. */
export const MAX_GAME_CHARACTERS = 4_000_000;
/** The longest tournament game has 538, and engines' games seldom pass 1,000. */
export const MAX_GAME_PLIES = 3000;
export const MAX_NESTING = 1000;
export const MAX_ATTACHMENT_BYTES = 25_000_000;
/** What any archive may unpack to. An attachment stops there. */
export const MAX_UNPACKED_BYTES = 100_000_000;
/** Past that, how many times its own size; games pack about sevenfold. */
export const MAX_UNPACK_RATIO = 200;
/** The games that a report uses of an attachment, as stored: about four times what real ones with evals take. */
export const MAX_EXTRACT_CHARACTERS = 4_000_000;
/** A file's encoding is told from this much of its start: a few hundred games. */
export const ENCODING_SAMPLE_BYTES = 200_000;
/** A repertoire's file, and its moves with every repetition. The export of the largest book fits both, and Discord's 10 MiB. */
export const MAX_BOOK_FILE_BYTES = 10_000_000;
export const MAX_BOOK_FILE_MOVES = 150_000;

/** A zip archive is held in memory, since its list of files stands at its end. */
export const MAX_ZIP_BYTES = 500_000_000;
export const MAX_ZIP_FILES = 5000;
