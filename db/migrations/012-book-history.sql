-- How many positions the book drills. Without it, the hidden positions and the cards have yet to follow the book.
ALTER TABLE books ADD COLUMN positions INTEGER;
-- Only moves that are switched off lead to it.
ALTER TABLE book_positions ADD COLUMN is_hidden INTEGER NOT NULL DEFAULT 0;

-- A book's latest changes. Buttons hold the id, which is never given out again.
CREATE TABLE book_changes (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  user_id TEXT NOT NULL,
  colour TEXT NOT NULL,
  made_at INTEGER NOT NULL,
  -- A change is written in several steps. One that is not done, or is being undone, is taken back before the next.
  is_done INTEGER NOT NULL DEFAULT 0,
  is_told INTEGER NOT NULL,
  -- Its ChangeCause and Difference records, as JSON.
  cause TEXT NOT NULL,
  difference TEXT NOT NULL
) STRICT;
CREATE INDEX book_changes_by_user ON book_changes (user_id, colour);

-- What takes a change back: its Undo record, as gzipped JSON.
CREATE TABLE book_undos (
  change_id INTEGER PRIMARY KEY REFERENCES book_changes ON DELETE CASCADE,
  record BLOB NOT NULL
) STRICT;

-- The chapters that are followed, as a JSON array. None stands for all.
ALTER TABLE studies ADD COLUMN chapter_ids TEXT NOT NULL DEFAULT '[]';
-- Why the book is behind the study: a StudyTrouble record, as JSON.
ALTER TABLE studies ADD COLUMN trouble TEXT;
-- The chapters that the book took its moves from, and the StudyEdits record, as JSON.
ALTER TABLE studies ADD COLUMN used_chapter_ids TEXT NOT NULL DEFAULT '[]';
ALTER TABLE studies ADD COLUMN edits TEXT NOT NULL DEFAULT '{}';

-- The position of the book's card that leads to this one. If there is one, moves starts there.
ALTER TABLE cards ADD COLUMN previous INTEGER;
ALTER TABLE cards ADD COLUMN is_black INTEGER NOT NULL DEFAULT 0;
UPDATE cards SET is_black = 1 WHERE json_array_length(moves) % 2 = 1;

-- So that a drill reads as little of a large deck as of a small one.
CREATE INDEX cards_by_source ON cards (user_id, source);
CREATE INDEX drills_by_queue ON drills (user_id, answers, queue, due_at);
CREATE INDEX drills_asked ON drills (user_id) WHERE is_asked;
