-- +goose Up
ALTER TABLE threads ADD COLUMN scope TEXT NOT NULL DEFAULT '{}'; -- JSON
ALTER TABLE thread_items ADD COLUMN address TEXT NOT NULL DEFAULT '';
ALTER TABLE thread_items ADD COLUMN verdict TEXT NOT NULL DEFAULT '';

-- The oldest has the lowest id.
CREATE TABLE thread_thumbnails (
    id       INTEGER PRIMARY KEY,
    thread   TEXT NOT NULL REFERENCES threads ON DELETE CASCADE,
    position INTEGER NOT NULL,
    jpeg     BLOB NOT NULL,
    UNIQUE (thread, position)
) STRICT;
