-- Buttons hold a course's id, so none is used twice.
CREATE TABLE courses (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  user_id TEXT NOT NULL,
  -- The step that was last shown, and when.
  step INTEGER NOT NULL,
  seen_at INTEGER NOT NULL,
  -- The Outline record, as JSON.
  record TEXT NOT NULL
) STRICT;
CREATE INDEX courses_by_user ON courses (user_id);

-- The chapters of the files and studies that a book was given, by which a drill can be narrowed.
CREATE TABLE book_chapters (
  user_id TEXT NOT NULL,
  colour TEXT NOT NULL,
  name TEXT NOT NULL,
  -- The hashes of the positions in which it has a move for that colour, as a JSON array.
  positions TEXT NOT NULL,
  -- Those of them that end its lines. It counts as in the book while one of these is, so that Undo needs no record.
  ends TEXT NOT NULL,
  UNIQUE (user_id, colour, name)
) STRICT;
