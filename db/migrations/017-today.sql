-- Buttons and members' days hold an exercise's id, so none is used twice.
CREATE TABLE exercises (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  -- Empty unless the position is from a member's own game.
  user_id TEXT NOT NULL,
  position INTEGER NOT NULL,
  -- Its first moves, by which members with the same openings share it.
  opening TEXT NOT NULL,
  -- The Exercise record, as JSON.
  record TEXT NOT NULL,
  UNIQUE (position, user_id)
) STRICT;
CREATE INDEX exercises_by_opening ON exercises (user_id, opening);

CREATE TABLE exercise_answers (
  user_id TEXT NOT NULL,
  position INTEGER NOT NULL,
  answered_at INTEGER NOT NULL,
  rating INTEGER NOT NULL,
  -- At the first try.
  is_right INTEGER NOT NULL,
  PRIMARY KEY (user_id, position)
) STRICT;

-- Members for whom the background job is to make exercises.
CREATE TABLE exercise_orders (user_id TEXT PRIMARY KEY NOT NULL) STRICT;

-- A member's latest Today.
CREATE TABLE todays (
  user_id TEXT PRIMARY KEY NOT NULL,
  -- How often it has changed. Buttons hold this, so that a second tap or an old button answers nothing.
  version INTEGER NOT NULL,
  -- The Today record, as JSON.
  record TEXT NOT NULL
) STRICT;

ALTER TABLE reminders ADD COLUMN wants_today INTEGER NOT NULL DEFAULT 0;
