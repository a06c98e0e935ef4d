-- +goose Up
CREATE TABLE memory_records (
    id       INTEGER PRIMARY KEY AUTOINCREMENT, -- never used again, since the index is by id
    thread   TEXT NOT NULL,                     -- which may be gone, if it was a Goal's turn
    goal     TEXT NOT NULL,
    origin   TEXT NOT NULL,                     -- of a page
    space    TEXT NOT NULL,                     -- in which that was read, if it was another
    places   TEXT NOT NULL,                     -- the record's From, so that a search can pass it over unopened
    position INTEGER NOT NULL,                  -- how many of the thread's items had been archived by then
    at       INTEGER NOT NULL,                  -- Unix nanoseconds
    packed   BLOB NOT NULL                      -- JSON, in zlib
) STRICT;

CREATE INDEX memory_by_thread ON memory_records (thread, position);
CREATE INDEX memory_by_goal ON memory_records (goal) WHERE goal <> '';

-- Alcove splits the words itself. The index holds no text, and forgets a deleted record's words at once.
CREATE VIRTUAL TABLE memory_index USING fts5 (terms, content = '', detail = none, columnsize = 0, tokenize = ascii);
INSERT INTO memory_index (memory_index, rank) VALUES ('secure-delete', 1);
