-- Those who joined earlier agreed to a shorter list of what a coach sees, and are asked before more is shown.
ALTER TABLE students ADD COLUMN shares_more INTEGER NOT NULL DEFAULT 0;
ALTER TABLE students ADD COLUMN wants_messages INTEGER NOT NULL DEFAULT 0;

-- Buttons hold a lesson's id, so none is used twice.
CREATE TABLE class_lessons (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  guild_id TEXT NOT NULL,
  -- 'all', 'weaker' or 'stronger'.
  audience TEXT NOT NULL,
  made_at INTEGER NOT NULL,
  -- 'made'; then 'started', or 'passedOver' if the coach asked for another without starting it.
  state TEXT NOT NULL DEFAULT 'made',
  -- The Subject record, as JSON. It names nobody.
  subject TEXT NOT NULL
) STRICT;
CREATE INDEX class_lessons_by_guild ON class_lessons (guild_id);

-- Each is from one student's games, and goes when they do.
CREATE TABLE lesson_positions (
  lesson_id INTEGER NOT NULL REFERENCES class_lessons ON DELETE CASCADE,
  student_id INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
  -- The LessonPosition record, as JSON.
  record TEXT NOT NULL
) STRICT;
CREATE INDEX lesson_positions_by_lesson ON lesson_positions (lesson_id);
CREATE INDEX lesson_positions_by_student ON lesson_positions (student_id);

-- Wrong moves in homework's drills, exercises and games against the bot.
CREATE TABLE homework_misses (
  homework_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
  student_id INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
  -- The moves up to and with the one that was wanted, as a JSON array.
  moves TEXT NOT NULL,
  played INTEGER NOT NULL,
  times INTEGER NOT NULL,
  PRIMARY KEY (homework_id, student_id, moves, played)
) STRICT;

-- Who has played the game that was their homework.
CREATE TABLE homework_games (
  homework_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
  student_id INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
  PRIMARY KEY (homework_id, student_id)
) STRICT;

-- The messages that tell of homework. Those that have been sent stay, so that none is sent twice.
CREATE TABLE homework_notices (
  homework_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
  is_reminder INTEGER NOT NULL,
  -- Empty for the notice in the channel.
  user_id TEXT NOT NULL,
  -- Where it goes if it is no direct message. Null if the bot may post nowhere.
  channel_id TEXT,
  due_at INTEGER NOT NULL,
  is_sent INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (homework_id, is_reminder, user_id)
) STRICT;
CREATE INDEX unsent_notices ON homework_notices (due_at) WHERE NOT is_sent;

-- Null in an earlier answer, of which only is_right is known.
ALTER TABLE puzzle_answers ADD COLUMN move INTEGER;
