CREATE TABLE books (
  user_id TEXT NOT NULL,
  colour TEXT NOT NULL,
  preface TEXT,
  PRIMARY KEY (user_id, colour)
) STRICT;

CREATE TABLE book_positions (
  user_id TEXT NOT NULL,
  colour TEXT NOT NULL,
  -- The board's hash.
  position INTEGER NOT NULL,
  -- The BookMove records, as a JSON array.
  moves TEXT NOT NULL,
  PRIMARY KEY (user_id, colour, position)
) STRICT, WITHOUT ROWID;

-- The Lichess study that a book follows, as it was last read. A change is told from the player's own edits by that.
CREATE TABLE studies (
  user_id TEXT NOT NULL,
  colour TEXT NOT NULL,
  id TEXT NOT NULL,
  last_modified TEXT,
  pgn TEXT NOT NULL,
  checked_at INTEGER NOT NULL,
  PRIMARY KEY (user_id, colour)
) STRICT;

-- FSRS's memory state. A card from before it has none, and starts from its streak.
ALTER TABLE drills ADD COLUMN stability REAL;
ALTER TABLE drills ADD COLUMN difficulty REAL;
ALTER TABLE drills ADD COLUMN reviewed_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE drills ADD COLUMN first_answered_at INTEGER NOT NULL DEFAULT 0;
-- A card that was skipped waits until then.
ALTER TABLE drills ADD COLUMN resumes_at INTEGER NOT NULL DEFAULT 0;
-- Its card's source and colour, which take turns with new cards. A schedule without a card has none, and waits for one.
ALTER TABLE drills ADD COLUMN queue TEXT;
UPDATE drills SET queue = '';

-- The round of a drill that is under way.
CREATE TABLE rounds (
  user_id TEXT NOT NULL PRIMARY KEY,
  asked INTEGER NOT NULL,
  -- The moves that were not found, as a JSON array of numbered SAN.
  missed TEXT NOT NULL,
  -- The positions of a lesson that are still to be asked, whether or not they are due.
  pending TEXT NOT NULL
) STRICT;
